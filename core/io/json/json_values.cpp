#include "core/io/json/json_values.hpp"

#include "core/base/wording.hpp"
#include "core/io/json/json.hpp"

namespace tenon {
namespace {

constexpr std::size_t kDeepestJson = 1024;

}  // namespace

simdjson::ondemand::parser& parserFor(std::size_t textSize) {
  constexpr std::size_t kOuterLevels =
      4;  // The file's array, the row, and those that simdjson counts itself.
  thread_local simdjson::ondemand::parser parser;
  if (parser.allocate(textSize + kPadding, kDeepestJson + kOuterLevels) != simdjson::SUCCESS)
    throw std::bad_alloc();
  return parser;
}

CellKind kindOfBareToken(std::string_view token, simdjson::ondemand::value value) {
  if (const CellKind kind = plainNumberKind(token); kind != kEmptyCell) return kind;
  if (token == "true" || token == "false") return kBoolCell;
  if (token == "null" || token == "NaN") return kEmptyCell;  // Python writes NaN for a missing number.
  if (value.get_double().error() != simdjson::SUCCESS)
    throw BadJsonValue(token.data(), quote(token) + " is no JSON value, or a number too large to hold.");
  if (token.find_first_of(".eE") != std::string_view::npos) return kDoubleCell;
  // An integer past 64 bits is kept exact, as text. Its second bit tells that it has no quotes.
  const CellKind kind = classifyCell(token);
  return kind == kTextCell ? static_cast<CellKind>(kTextCell | kBigIntCell) : kind;
}

std::string_view NestedJson::read(simdjson::ondemand::value value) {
  text_.clear();
  readAny(value, &shape_, 1);
  if (isShapeless_) shape_ = {.isAny = true};
  return std::string_view(text_);
}

void NestedJson::addString(std::string_view unescaped) {
  std::string quoted;
  appendJsonString(quoted, unescaped);
  text_.append(quoted.data(), quoted.size());
}

void NestedJson::readAny(simdjson::ondemand::value value, Shape* shape, std::size_t depth) {
  const std::string_view token = tokenOf(value);
  if (shape != nullptr && shape->isAny) shape = nullptr;
  if (opensNested(token)) {
    if (depth >= kDeepestJson)
      throw BadJsonValue(token.data(), "Values nest more than " + groupDigits(kDeepestJson) + " deep here.");
    isShapeless_ |= shape != nullptr && depth > kDeepestShape && !isDeclared_;
    if (isShapeless_) shape = nullptr;
    return token.starts_with('{') ? readRow(value.get_object(), shape, depth)
                                  : readList(value.get_array(), shape, depth);
  }
  CellKind kind = kTextCell;
  if (!token.starts_with('"')) {
    kind = kindOfBareToken(token, value);
    if (kind == kEmptyCell)
      text_.append("null", 4);
    else
      add(token);
  } else if (hasEscapes(token)) {
    addString(value.get_string().value());
  } else {
    value.get_raw_json_string().value();
    add(token);
  }
  if (shape != nullptr) shape->scalars |= kind;
}

void NestedJson::readRow(simdjson::ondemand::object row, Shape* shape, std::size_t depth) {
  if (shape != nullptr) shape->isRow = true;
  text_.append('{');
  std::size_t position = 0;
  for (simdjson::ondemand::field field : row) {
    const std::size_t sizeBefore = text_.size();
    if (text_.end()[-1] != '{') text_.append(',');
    std::string_view key = field.escaped_key();
    if (hasEscapes(key)) {
      key = field.unescaped_key(false).value();
      addString(key);
    } else {
      add({key.data() - 1, key.size() + 2});
    }
    text_.append(':');
    Shape* part = partOf(shape, key, position++);
    readAny(field.value(), part, depth + 1);
    if (isDeclared_ && shape != nullptr && part == nullptr) text_.resize(sizeBefore);
  }
  text_.append('}');
}

void NestedJson::readList(simdjson::ondemand::array list, Shape* shape, std::size_t depth) {
  if (shape != nullptr) shape->isList = true;
  Shape* item = partOf(shape, "item", 0);
  text_.append('[');
  for (simdjson::ondemand::value value : list) {
    if (text_.end()[-1] != '[') text_.append(',');
    readAny(value, item, depth + 1);
  }
  text_.append(']');
}

Shape* NestedJson::partOf(Shape* shape, std::string_view key, std::size_t hint) {
  if (shape == nullptr || isShapeless_) return nullptr;
  if (hint < shape->parts.size() && shape->parts[hint].name == key) return &shape->parts[hint];
  const std::size_t countBefore = shape->parts.size();
  Shape& part = shape->part(key, hint);
  if (shape->parts.size() == countBefore) return &part;
  if (isDeclared_) {
    shape->parts.pop_back();
    return nullptr;
  }
  isShapeless_ = ++partCount_ > kMostShapeParts;
  return &part;
}

Detail detailOfJson(std::span<const std::string_view> values) {
  NestedJson nested;
  for (const std::string_view value : values) {
    if (value.empty()) continue;
    simdjson::ondemand::document document =
        parserFor(value.size()).iterate(value.data(), value.size(), value.size() + kPadding);
    nested.read(document.get_value());
  }
  return nested.shape().detail();
}

}  // namespace tenon

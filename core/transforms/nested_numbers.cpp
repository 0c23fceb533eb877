#include "core/transforms/nested_numbers.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/json/json.hpp"
#include "core/ops/json_parts.hpp"

namespace tenon {
namespace {

bool holdsDoubles(const Field& field) {
  return field.type == Type::Double || std::ranges::any_of(field.detail.parts, holdsDoubles);
}

// Adds each text that stands where the field has a number.
void findSpelledNumbers(std::string_view json, const Field& field, std::vector<std::string_view>& found) {
  if (field.type == Type::Double && json.starts_with('"')) found.push_back(json);
  if (field.detail.parts.empty() || !(json.starts_with('[') || json.starts_with('{'))) return;
  Buffer<std::string_view> parts;
  appendJsonParts(json, parts);
  TextArena arena;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const auto part =
        json.starts_with('[') ? 0 : findField(field.detail.parts, textOfJson(parts[p++], arena));
    if (part) findSpelledNumbers(parts[p], field.detail.parts[*part], found);
  }
}

class JsonFileWriter final : public RowWriter {
 public:
  explicit JsonFileWriter(const Schema& schema) : schema_(schema), writer_(makeJsonWriter(schema)) {}

  void render(const Batch& batch, Buffer<char>& out) const override {
    Batch mended = batch;
    for (std::size_t c = 0; c < schema_.size(); ++c)
      if (hasNestedDoubles(schema_[c])) mend(mended, c);
    writer_->render(mended, out);
  }

  static bool hasNestedDoubles(const Field& field) {
    return field.type == Type::Nested && holdsDoubles(field);
  }

 private:
  void mend(Batch& batch, std::size_t column) const {
    const SharedValues given = batch.columns[column].values();
    const auto isSuspect = [](std::string_view json) {
      return json.contains("inf\"") || json.contains("nan\"");
    };
    if (std::ranges::none_of(given->texts, isSuspect)) return;
    Values mended(Type::Nested, given->size);
    TextArena& arena = mended.addArena();
    for (std::size_t row = 0; row < given->size; ++row) {
      if (given->isNull(row)) {
        mended.setNull(row);
        continue;
      }
      std::vector<std::string_view> found;
      findSpelledNumbers(given->texts[row], schema_[column], found);
      std::vector<TextEdit> edits;
      for (const std::string_view number : found) {
        if (number != "\"nan\"")
          throw Failure(
              {.code = "infinite-number",
               .message = quote(schema_[column].name) + " holds an infinite number, which JSON cannot.",
               .remedy = "Filter the row out, or put str(...) of the number into the field.",
               .data = batch.locate(row)});
        const auto begin = static_cast<std::size_t>(number.data() - given->texts[row].data());
        edits.push_back({{begin, begin + number.size()}, "null"});
      }
      mended.texts[row] = arena.copy(applyEdits(given->texts[row], edits));
    }
    batch.columns[column] = Column(std::move(mended));
  }

  Schema schema_;
  std::shared_ptr<const RowWriter> writer_;
};

}  // namespace

std::shared_ptr<const RowWriter> makeJsonFileWriter(const Schema& schema) {
  if (std::ranges::none_of(schema, JsonFileWriter::hasNestedDoubles)) return makeJsonWriter(schema);
  return std::make_shared<JsonFileWriter>(schema);
}

}  // namespace tenon

#include "core/ops/join_keys.hpp"

#include <array>
#include <cmath>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/table/number_parsing.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

std::optional<std::int64_t> exactInt(double value) {
  constexpr double kLimit = 0x1p63;
  if (value >= -kLimit && value < kLimit && value == std::trunc(value))
    return static_cast<std::int64_t>(value);
  return std::nullopt;
}

char* spellKey(char* out, double value) {
  const auto whole = exactInt(value);
  return whole ? spellInt(out, *whole) : spellDouble(out, value);
}

Values doublesAsInts(const Values& doubles) {
  Values ints(Type::Int, doubles.size);
  for (std::size_t row = 0; row < doubles.size; ++row) {
    if (const auto whole = exactInt(doubles.doubles[row]); whole && !doubles.isNull(row))
      ints.ints[row] = *whole;
    else
      ints.setNull(row);
  }
  return ints;
}

Values numbersAsTexts(const Values& numbers) {
  Values texts(Type::Text, numbers.size);
  char* out = texts.addArena().allocate(numbers.size * kLongestNumber);
  for (std::size_t row = 0; row < numbers.size; ++row) {
    char* end =
        numbers.type == Type::Int ? spellInt(out, numbers.ints[row]) : spellKey(out, numbers.doubles[row]);
    texts.texts[row] = {std::exchange(out, end), end};
    if (numbers.isNull(row) || (numbers.type == Type::Double && std::isnan(numbers.doubles[row])))
      texts.setNull(row);
  }
  return texts;
}

void refuseAmbiguousTexts(const Batch& batch, const Values& texts, const Diagnostic& ambiguity) {
  for (std::size_t row = 0; row < texts.size; ++row) {
    if (!spellsNumberAnotherWay(texts.texts[row])) continue;
    Diagnostic error = ambiguity;
    error.message +=
        " Here the text is " + quote(texts.texts[row]) + ", which could match as a number or not at all.";
    error.data = batch.locate(row);
    throw Failure(std::move(error));
  }
}

}  // namespace

bool spellsNumberAnotherWay(std::string_view text) {
  const bool isSigned = text.starts_with('+') || text.starts_with('-');
  std::string_view digits = text.substr(isSigned ? 1 : 0);
  while (digits.size() > 1 && digits[0] == '0' && isAsciiDigit(digits[1])) digits.remove_prefix(1);
  if (digits.starts_with('-')) return false;
  const CellKind kind = classifyCell(digits);
  if (kind == kIntCell || kind == kBigIntCell)
    return text == "-0" || digits.size() + (text[0] == '-' ? 1 : 0) != text.size();
  if (kind != kDoubleCell) return false;
  std::array<char, kLongestNumber> plain{};
  const double magnitude = parseCheckedDouble(digits);
  return text !=
         std::string_view(plain.data(), spellKey(plain.data(), text[0] == '-' ? -magnitude : magnitude));
}

std::optional<Type> comparisonType(Type a, Type b) {
  if (isNumber(a) && isNumber(b)) return a == b ? a : Type::Int;
  if ((a == Type::Text && isNumber(b)) || (b == Type::Text && isNumber(a))) return Type::Text;
  return commonType(a, b);
}

SharedValues comparableValues(const SharedValues& values, Type comparedAs) {
  if (values->type == Type::Null) return std::make_shared<Values>(Values::nulls(comparedAs, values->size));
  if (values->type == Type::Double && comparedAs == Type::Int)
    return std::make_shared<Values>(doublesAsInts(*values));
  if (isNumber(values->type) && comparedAs == Type::Text)
    return std::make_shared<Values>(numbersAsTexts(*values));
  return values;
}

std::vector<SharedValues> comparableKeys(const Batch& batch, const std::vector<KeyColumn>& keys) {
  std::vector<SharedValues> columns;
  for (const KeyColumn& key : keys) {
    const SharedValues values = batch.columns[key.column].values();
    if (key.ambiguity) refuseAmbiguousTexts(batch, *values, *key.ambiguity);
    columns.push_back(comparableValues(values, key.comparedAs));
  }
  return columns;
}

}  // namespace tenon

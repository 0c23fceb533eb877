#include "core/io/excel/sheet_columns.hpp"

#include <charconv>

#include "core/table/number_parsing.hpp"

namespace tenon::excel {
namespace {

using Kind = Cell::Kind;

constexpr int kMillisecondDigits = 3;

bool isMomentForm(Detail::Form form) { return form >= Detail::Form::Date && form <= Detail::Form::Timestamp; }

bool widensTo(Detail::Form narrow, Detail::Form wide) {
  return narrow == wide || (narrow == Detail::Form::Date && wide == Detail::Form::LocalTimestamp);
}

// A double keeps 15 digits, however many zeros follow them.
bool suitsDouble(std::int64_t whole) {
  constexpr std::int64_t kSixteenDigits = 1'000'000'000'000'000;
  if (fitsDouble(whole)) return true;
  while (whole % 10 == 0) whole /= 10;
  return whole > -kSixteenDigits && whole < kSixteenDigits;
}

// The value that a text spells, if it spells one.
Cell spelledValue(std::string_view text) {
  if (text.size() > kLongestValue) return {};
  if (text.find_first_not_of(' ') == std::string_view::npos) return {.kind = Kind::Error};
  std::int64_t whole = 0;
  switch (classifyCell(text)) {
    case kNullWordCell: return {.kind = Kind::Error};
    case kBoolCell: return {.kind = Kind::Bool, .bits = text.size() == 4 ? 1 : 0};
    case kIntCell:
    case kBigIntCell:
      std::from_chars(text.begin(), text.end(), whole);
      return {.kind = Kind::Int, .bits = whole};
    case kDoubleCell:
      return {.kind = Kind::Double, .bits = std::bit_cast<std::int64_t>(parseAnyDouble(text))};
    default: break;
  }
  const auto moment = parseExactMoment(text);
  return moment ? Cell{.kind = Kind::Moment, .form = moment->form, .bits = moment->milliseconds} : Cell{};
}

}  // namespace

void TypeSurvey::add(const Sheet& sheet, const Cell& cell) {
  if ((kinds_ & kTextCell) != 0 || cell.kind == Kind::Error || cell.kind == Kind::Uncomputed) return;
  const bool isText = cell.kind == Kind::Text;
  const Cell value = isText ? spelledValue(sheet.texts[cell.bits]) : cell;
  hasValue_ |= !isText;
  hasMarkedText_ |= isText && cell.isMarkedText;
  if (isText && (value.kind == Kind::Int || value.kind == Kind::Double) &&
      sheet.spell(value) != sheet.texts[cell.bits])
    kinds_ |= kTextCell;
  switch (value.kind) {
    case Kind::Bool: kinds_ |= kBoolCell; break;
    case Kind::Int: kinds_ |= suitsDouble(value.bits) ? kIntCell : kBigIntCell; break;
    case Kind::Double: kinds_ |= kDoubleCell; break;
    case Kind::Moment: addForm(value.form); break;
    case Kind::Error: kinds_ |= kNullWordCell; break;
    default: kinds_ |= kTextCell;
  }
}

void TypeSurvey::addForm(Detail::Form form) {
  if (form_ == Detail::Form::Plain || widensTo(form_, form))
    form_ = form;
  else if (!widensTo(form, form_))
    kinds_ |= kTextCell;
}

Field TypeSurvey::field(std::string name) const {
  const bool hasMoments = form_ != Detail::Form::Plain;
  if (hasValue_ && hasMoments && (kinds_ & ~kNullWordCell) == 0)
    return {std::move(name),
            Type::Text,
            {.form = form_, .scale = form_ == Detail::Form::Date ? 0 : kMillisecondDigits}};
  const bool isText = hasMoments || (!hasValue_ && hasMarkedText_);
  return {std::move(name), isText ? Type::Text : typeOfKinds(kinds_)};
}

std::optional<Cell> asValueOf(const Field& field, const Sheet& sheet, const Cell& cell) {
  if (field.type == Type::Text && !isMomentForm(field.detail.form)) return cell;
  Cell value = cell.kind == Kind::Text ? spelledValue(sheet.texts[cell.bits]) : cell;
  switch (value.kind) {
    case Kind::Error: return value;
    case Kind::Bool:
      if (field.type == Type::Bool) return value;
      break;
    case Kind::Int:
      if (field.type == Type::Int || (field.type == Type::Double && suitsDouble(value.bits))) return value;
      break;
    case Kind::Double:
      if (field.type == Type::Double) return value;
      break;
    case Kind::Moment:
      if (widensTo(std::exchange(value.form, field.detail.form), field.detail.form)) return value;
      break;
    default: break;
  }
  return std::nullopt;
}

void storeCell(const Field& field, const Sheet& sheet, const Cell& cell, Values& values, std::size_t row,
               TextArena& arena) {
  const Cell value = asValueOf(field, sheet, cell).value();
  if (value.kind == Kind::Error) return;
  values.states[row] = CellState::Present;
  if (holdsInts(field.type))
    values.ints[row] = value.bits;
  else if (field.type == Type::Double)
    values.doubles[row] = value.number();
  else
    values.texts[row] = value.kind == Kind::Text ? sheet.texts[value.bits] : arena.copy(sheet.spell(value));
}

}  // namespace tenon::excel

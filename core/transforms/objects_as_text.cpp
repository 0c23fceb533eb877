#include "core/transforms/objects_as_text.hpp"

#include <charconv>

#include "core/ops/row_functions.hpp"
#include "core/table/beam_objects.hpp"
#include "core/transforms/timestamps.hpp"

namespace tenon {

bool keepsBeamObjects(const Step& step) {
  constexpr auto kRowByRow =
      std::to_array<std::string_view>({"AssertEqual", "AssignTimestamps", "ExtractWindowingInfo", "Filter",
                                       "Flatten", "MapToFields", "Partition", "Reshuffle", "WindowInto"});
  return step.inputs.size() == 1 && std::ranges::contains(kRowByRow, step.type);
}

bool hasBeamObjects(const Schema& fields) { return std::ranges::any_of(fields, isBeamObject); }

Schema objectsAsText(Schema fields) {
  for (Field& field : fields) {
    if (isBeamObject(field))
      field.detail = isBeamTime(field) ? Detail{.form = Detail::Form::Timestamp, .scale = 3} : Detail();
    field.detail.parts = objectsAsText(std::move(field.detail.parts));
  }
  return fields;
}

Projection objectAsText(const Schema& fields, std::size_t column, Diagnostic blame) {
  const Field& field = fields[column];
  const auto copy = [isTime = isBeamTime(field)](std::span<const SharedValues> objects, std::size_t row,
                                                 Values& out, TextArena& arena) {
    const Values& given = *objects[0];
    if (given.isNull(row) || (isTime && !given.texts[row].ends_with('Z')))
      out.setNull(row);
    else
      out.texts[row] = arena.copy(given.texts[row]);
    return std::nullopt;
  };
  const auto evaluate = [texts = computeByRow({column}, Type::Text, copy, blame).expression](
                            const Batch& batch) { return texts.evaluate(batch); };
  return {Computation{
              Expression::ofFunction(objectAsTextCode(field), objectsAsText({field})[0], {column}, evaluate),
              std::move(blame)},
          Type::Text};
}

std::string objectAsTextCode(const Field& field) {
  const std::string object = "row." + field.name;
  if (!isBeamTime(field)) return "lambda row: None if " + object + " is None else str(" + object + ")";
  return "lambda row: " + object +
         ".to_utc_datetime().isoformat(timespec='milliseconds').rstrip('0').rstrip('.') + 'Z' if " + object +
         " is not None and -62135596800 <= int(" + object + ") < 253402300800 else None";
}

std::optional<Projection> bindObjectAsText(const Binding& binding, const yaml::Entry& field) {
  const Schema& input = binding.input();
  const auto position = findField(input, field.key.text);
  if (!position || !isBeamObject(input[*position]) ||
      field.value.textOf("callable") != objectAsTextCode(input[*position]))
    return std::nullopt;
  return objectAsText(input, *position, binding.blame(field.value.range));
}

yaml::Node treeOfObject(const Field& field, std::string_view text) {
  if (!isBeamTime(field)) return yaml::Node::ofText("<window " + std::string(text) + '>');
  double seconds = 0;
  if (text.ends_with('Z'))
    seconds = static_cast<double>(readTimestamp(text).value_or(0)) / 1e6;
  else
    std::from_chars(text.begin(), text.end(), seconds);
  return yaml::Node::ofDouble(seconds);
}

}  // namespace tenon

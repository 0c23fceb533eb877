#include <cmath>

#include "core/base/wording.hpp"
#include "core/ops/row_functions.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/graph_specs.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/options.hpp"
#include "core/transforms/timestamps.hpp"

namespace tenon {
namespace {

RowError badTimestamp(const std::string& value, std::string remedy, std::string exception) {
  return {.code = "bad-timestamp",
          .message = "The timestamp of this row is " + value + ", which is no point in time.",
          .remedy = std::move(remedy),
          .exception = std::move(exception)};
}

std::optional<RowError> stampByText(std::string_view text, std::int64_t& microseconds) {
  const auto moment = readTimestamp(text);
  if (!moment)
    return badTimestamp(
        quote(text), "Give text such as 2024-05-31T12:00:00Z, or seconds since 1970.",
        pythonException("ValueError", "Could not parse RFC 3339 string '" + std::string(text) + "'."));
  microseconds = *moment;
  return std::nullopt;
}

// Whole seconds in the range are exact as a double.
std::optional<RowError> stampBySeconds(double seconds, std::int64_t& microseconds) {
  constexpr std::int64_t kPerSecond = 1'000'000;
  constexpr double kMostSeconds = 9e12;
  if (!(std::abs(seconds) < kMostSeconds))
    return badTimestamp(doubleAsString(seconds),
                        "Give seconds since 1970, dividing finer units down to those.",
                        pythonException("OverflowError", "timestamp out of range"));
  microseconds =
      std::trunc(seconds) == seconds ? std::llrint(seconds) * kPerSecond : std::llrint(seconds * kPerSecond);
  return std::nullopt;
}

std::optional<RowError> toMicroseconds(std::span<const SharedValues> columns, std::size_t row, Values& out,
                                       TextArena& /*arena*/) {
  const Values& given = *columns[0];
  if (given.isNull(row))
    return badTimestamp(
        "null", "Filter such rows out first, or send them to an output with 'error_handling'.",
        pythonException("TypeError", "Cannot interpret None <class 'NoneType'> as Timestamp."));
  if (given.type == Type::Text) return stampByText(given.texts[row], out.ints[row]);
  if (given.type == Type::Int) return stampBySeconds(static_cast<double>(given.ints[row]), out.ints[row]);
  if (given.type == Type::Double) return stampBySeconds(given.doubles[row], out.ints[row]);
  const yaml::Node any = treeOfCell(given, row);
  if (const auto seconds = numberIn(any)) return stampBySeconds(static_cast<double>(*seconds), out.ints[row]);
  return stampByText(any.kind == yaml::Kind::Text ? any.text : given.texts[row], out.ints[row]);
}

void bindAssignTimestamps(Binding& binding) {
  const yaml::Node* written = binding.option("timestamp");
  if (written == nullptr) return;
  binding.refuseOtherKeys(*written, {"expression", "output_type", "callable", "path", "name"});
  binding.bound().report.summary = written->isScalar() ? written->text : written->textOf("expression");
  const auto time = binding.computation(*written);
  if (!time) return;
  if (const Type type = time->expression.type(); type == Type::Bool || type == Type::TextList ||
                                                 time->expression.detail().form == Detail::Form::Row ||
                                                 time->expression.detail().form == Detail::Form::List)
    binding.error("wrong-type", written->range,
                  "'timestamp' gives " + std::string(typeName(type)) + ", which is no point in time.",
                  "Give seconds since 1970, or text such as 2024-05-31T12:00:00Z.");
  binding.finish(binding.input(), TimestampStep{*time, convertByRow(*time, Type::Int, toMicroseconds)});
}

}  // namespace

TransformSpec assignTimestampsSpec() {
  return {
      .type = "AssignTimestamps",
      .title = "Assign timestamps",
      .summary = "Gives each row the point in time by which windows take it.",
      .synonyms = {"event time", "time", "date"},
      .params =
          {languageParam(),
           {.key = "timestamp",
            .title = "Timestamp",
            .help =
                "Seconds since 1970, or text such as 2024-05-31T12:00:00Z. A time with no zone is in UTC.",
            .kind = ParamKind::Expression,
            .required = true},
           errorHandlingParam()},
      .bind = bindAssignTimestamps};
}

}  // namespace tenon

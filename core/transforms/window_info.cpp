#include "core/transforms/window_info.hpp"

#include "core/base/wording.hpp"
#include "core/ops/row_functions.hpp"
#include "core/table/spelling.hpp"

#include "core/transforms/graph_specs.hpp"
#include "core/transforms/timestamps.hpp"

namespace tenon {
namespace {

std::optional<std::string> spellFact(WindowInfoStep::Fact fact, bool isGlobal,
                                     std::span<const SharedValues> times, std::size_t row) {
  using enum WindowInfoStep::Fact;
  if (fact != Spelling && fact != Kind) return spellTimestamp(times[std::to_underlying(fact)]->ints[row]);
  if (isGlobal || fact == Kind) return isGlobal ? "GlobalWindow" : "IntervalWindow";
  const auto seconds = [&](std::size_t c) {
    return doubleAsString(static_cast<double>(times[c]->ints[row]) / 1e6);
  };
  return '[' + seconds(1) + ", " + seconds(2) + ')';
}

void addFact(Binding& binding, const yaml::Node& name, const yaml::Node& word, Schema& schema,
             WindowInfoStep& info) {
  const std::vector<std::string> words{"timestamp", "window_start", "window_end", "window_string",
                                       "window_type"};
  const auto known = std::ranges::find(words, word.text);
  if (word.text == "pane_info" || word.text == "window_object") {
    binding.runsOnBeamOnly(word.range, quote(word.text));
  } else if (known == words.end()) {
    binding.unknownName("bad-option", word.text, word.range,
                        "A row's window has no " + quote(word.text) + ".", words);
  } else if (findField(schema, name.text)) {
    binding.error("duplicate-field", name.range, "The input already has a field " + quote(name.text) + ".",
                  "Choose the names under 'fields', as in {event_time: timestamp, from: window_start}.");
  } else {
    info.facts.push_back(static_cast<WindowInfoStep::Fact>(known - words.begin()));
    schema.push_back({name.text, Type::Text});
    if (info.facts.back() <= WindowInfoStep::Fact::End)
      schema.back().detail = {.form = Detail::Form::Timestamp, .scale = 3};
  }
}

void bindWindowInfo(Binding& binding) {
  Schema schema = binding.input();
  WindowInfoStep info;
  const yaml::Node* fields = binding.option("fields");
  if (fields == nullptr) {
    for (const char* word : {"timestamp", "window_start", "window_end"}) {
      const yaml::Node usual{.kind = yaml::Kind::Text, .text = word, .range = binding.step().typeRange};
      addFact(binding, usual, usual, schema, info);
    }
  } else if (fields->isScalar()) {
    binding.error("bad-option", fields->range, "'fields' must be a list or a map.",
                  "Write it as in [window_start] or {hour: window_start}.");
  } else {
    for (const yaml::Node& word : fields->items) addFact(binding, word, word, schema, info);
    for (const yaml::Entry& entry : fields->entries) addFact(binding, entry.key, entry.value, schema, info);
  }
  binding.finish(std::move(schema), std::move(info));
}

}  // namespace

Computation windowFact(WindowInfoStep::Fact fact, const Windowing& windows, std::size_t first,
                       Diagnostic blame) {
  return computeByRow(
      {first, first + 1, first + 2}, Type::Text,
      [fact, isGlobal = windows.isGlobal()](std::span<const SharedValues> times, std::size_t row, Values& out,
                                            TextArena& arena) {
        if (const auto text = spellFact(fact, isGlobal, times, row))
          out.texts[row] = arena.copy(*text);
        else
          out.setNull(row);
        return std::nullopt;
      },
      std::move(blame));
}

std::string timeAsTextCode(const std::string& field) {
  const std::string time = "row." + field;
  return "lambda row: " + time +
         ".to_utc_datetime().isoformat(timespec='milliseconds').rstrip('0').rstrip('.') + 'Z' if " + time +
         " is not None and -62135596800 <= int(" + time + ") < 253402300800 else None";
}

std::optional<Projection> bindTimeAsText(const Binding& binding, const yaml::Entry& field) {
  const auto position = findField(binding.input(), field.key.text);
  if (!position || field.value.textOf("callable") != timeAsTextCode(field.key.text) ||
      binding.input()[*position].detail.form != Detail::Form::Timestamp)
    return std::nullopt;
  const auto passOn = [column = *position](const Batch& batch) {
    return Evaluation{batch.columns[column].values()};
  };
  return Projection{Computation{Expression::ofFunction(timeAsTextCode(field.key.text),
                                                       binding.input()[*position], {*position}, passOn),
                                binding.blame(field.value.range)},
                    Type::Text};
}

TransformSpec extractWindowingInfoSpec() {
  return {
      .type = "ExtractWindowingInfo",
      .title = "Add window fields",
      .summary = "Adds each row's timestamp and window as fields.",
      .synonyms = {"window start", "window end", "timestamp"},
      .params =
          {{.key = "fields",
            .title = "Fields",
            .help =
                "A list of timestamp, window_start, window_end, window_string and window_type, or a map from "
                "new names to those. Without it, the first three.",
            .kind = ParamKind::Yaml}},
      .bind = bindWindowInfo};
}

}  // namespace tenon

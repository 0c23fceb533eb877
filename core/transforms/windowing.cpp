#include "core/transforms/windowing.hpp"

#include <charconv>
#include <cmath>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

constexpr std::int64_t kMostWindowsOfRow = 100'000;

// In microseconds; 0 if it is missing or bad.
std::int64_t readDuration(Binding& binding, const yaml::Node& windowing, const std::string& key) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>(
      {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}});
  constexpr double kLongest = 1e18;
  const bool isOffset = key == "offset";
  const yaml::Node* value = windowing.find(key);
  if (value == nullptr) {
    if (!isOffset)
      binding.error("missing-option", windowing.range, "These windows need " + quote(key) + ".",
                    "Add it, as in '" + key + ": 60s'.");
    return 0;
  }
  const std::string written = value->kind == yaml::Kind::Int ? std::to_string(value->integer) : value->text;
  const std::string_view text = written;
  double count = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), count);
  const auto* unit = std::ranges::find(kUnits, std::string_view(rest, text.end()),
                                       &std::pair<std::string_view, double>::first);
  const double microseconds = unit != kUnits.end() ? std::rint(count * unit->second * 1e6) : 0;
  if (error == std::errc() && unit != kUnits.end() && std::abs(microseconds) < kLongest &&
      (isOffset || microseconds > 0))
    return static_cast<std::int64_t>(microseconds);
  binding.error("bad-option", value->range, quote(key) + " must be a length of time.",
                "Write a number and one of ms, s, m, h and d, as in 90s.");
  return 0;
}

Windowing readWindowing(Binding& binding, const yaml::Node& written) {
  using enum Windowing::Kind;
  const std::vector<std::string> kinds{"global", "fixed", "sliding", "sessions"};
  const yaml::Node* type = written.find("type");
  if (type == nullptr) {
    binding.error("bad-option", written.range, "'windowing' needs a 'type'.",
                  "Write it as in {type: fixed, size: 60s}.");
    return {};
  }
  const auto known = std::ranges::find(kinds, type->text);
  if (known == kinds.end()) {
    binding.unknownName("bad-option", type->text, type->range,
                        "There are no windows of the type " + quote(type->text) + ".", kinds);
    return {};
  }
  Windowing windows{static_cast<Windowing::Kind>(known - kinds.begin())};
  const std::array<std::vector<std::string>, 4> keys{
      {{"type"}, {"type", "size", "offset"}, {"type", "size", "period", "offset"}, {"type", "gap"}}};
  binding.refuseOtherKeys(written, keys[std::to_underlying(windows.kind)]);
  if (windows.kind == Global) return windows;
  windows.size = readDuration(binding, written, windows.kind == Sessions ? "gap" : "size");
  windows.period = windows.kind == Sliding ? readDuration(binding, written, "period") : windows.size;
  if (windows.period == 0) return windows;
  windows.offset =
      (readDuration(binding, written, "offset") % windows.period + windows.period) % windows.period;
  if (windows.size / windows.period > kMostWindowsOfRow)
    binding.error("bad-option", written.range,
                  "Each row would be in more than " + countOf(kMostWindowsOfRow, "window") + ".",
                  "Choose a longer 'period' or a shorter 'size'.");
  return windows;
}

// A WindowInto may have it beside its config or inside, and there as text too.
std::optional<yaml::Node> ownWindowing(const Step& step) {
  const yaml::Node* written = step.node->find("windowing");
  if (written == nullptr && step.type == "WindowInto") written = step.config->find("windowing");
  if (written == nullptr) return std::nullopt;
  if (written->kind != yaml::Kind::Text) return *written;
  yaml::Node parsed = yaml::parse(written->text).value_or(*written);
  parsed.range = written->range;
  for (yaml::Entry& entry : parsed.entries) entry.key.range = entry.value.range = written->range;
  return parsed;
}

// Those of the composites that rows enter on their way from one step to another, from the outside in.
std::vector<const yaml::Node*> windowingsOnTheWay(const Document& document, const Step& from,
                                                  const Step& to) {
  std::vector<std::size_t> around{from.place.scope};
  while (const auto parent = document.scopes[around.back()].parent) around.push_back(parent->scope);
  std::vector<const yaml::Node*> found;
  for (std::size_t scope = to.place.scope; !std::ranges::contains(around, scope);
       scope = document.scopes[scope].parent.value().scope)
    if (const yaml::Node* windowing = document.scopes[scope].node->find("windowing"))
      found.insert(found.begin(), windowing);
  return found;
}

void bindWindowInto(Binding& binding) {
  const std::optional<yaml::Node> written = ownWindowing(binding.step());
  if (!written) {
    binding.error("missing-option", binding.step().typeRange, "WindowInto needs 'windowing'.",
                  "Write it as in {type: fixed, size: 60s}.");
    return;
  }
  std::string& summary = binding.bound().report.summary = written->textOf("type");
  for (const char* key : {"size", "gap"})
    if (const std::string_view length = written->textOf(key); !length.empty()) (summary += ", ") += length;
  binding.finish(binding.input(), PassStep{});
}

}  // namespace

TransformSpec windowIntoSpec() {
  return {
      .type = "WindowInto",
      .title = "Window",
      .summary = "Puts rows into windows of time, within which Combine and Join then work.",
      .synonyms = {"tumbling", "sliding", "session", "per hour", "per day", "bucket"},
      .params =
          {{.key = "windowing",
            .title = "Windows",
            .help =
                "{type: fixed, size: 1h}, {type: sliding, size: 1h, period: 10m}, {type: sessions, gap: 30m} "
                "or {type: global}. The first two also take an 'offset'.",
            .kind = ParamKind::Yaml}},
      .bind = bindWindowInto};
}

void bindWindows(Binding& binding, const BoundPipeline& pipeline) {
  const Step& step = binding.step();
  BoundStep& bound = binding.bound();
  if (step.inputs.empty()) {
    if (step.windowing != nullptr) bound.windows.current = readWindowing(binding, *step.windowing);
    return;
  }
  const auto own = ownWindowing(step).transform(
      [&](const yaml::Node& written) { return readWindowing(binding, written); });
  if (!binding.knowsInputs()) return;
  for (std::size_t slot = 0; slot < bound.inputs.size(); ++slot) {
    const BoundStep& from = pipeline.steps[bound.inputs[slot]];
    std::vector<Windowing> entering;
    for (const yaml::Node* written :
         windowingsOnTheWay(binding.document(), binding.document().steps[from.owner], step))
      entering.push_back(readWindowing(binding, *written));
    if (own) entering.push_back(*own);
    const Windowing windows = entering.empty() ? from.windows.current : entering.back();
    if (slot == 0) bound.windows.current = windows;
    if (windows != bound.windows.current)
      binding.error("unlike-windows", step.inputs[slot].range,
                    "This input is in other windows than the first.",
                    "Put both into the same, with a WindowInto before this step or 'windowing' on it.");
    if (entering.empty()) continue;
    bound.windows.entering.resize(bound.inputs.size());
    bound.windows.entering[slot] = std::move(entering);
  }
}

bool usesTime(const BoundPipeline& pipeline) {
  return std::ranges::any_of(pipeline.steps, [](const BoundStep& step) {
    return !step.windows.current.isGlobal() || !step.windows.entering.empty() ||
           std::holds_alternative<TimestampStep>(step.work) ||
           std::holds_alternative<WindowInfoStep>(step.work);
  });
}

}  // namespace tenon

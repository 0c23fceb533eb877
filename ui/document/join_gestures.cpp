#include "ui/document/join_gestures.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/transforms/join_order.hpp"
#include "ui/document/placement.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

std::optional<JoinKind> kindThatKeeps(const std::vector<bool>& kept) {
  const auto count = std::ranges::count(kept, true);
  if (count == 0) return JoinKind::Inner;
  if (count == 1 && kept.front()) return JoinKind::Left;
  if (count == std::ssize(kept)) return JoinKind::Outer;
  return kept.size() == 2 ? std::optional(JoinKind::Right) : std::nullopt;
}

void writeLinks(JoinConfig& config, const std::vector<JoinLink>& links) {
  config.equalities.clear();
  for (const JoinLink& link : links) config.equalities.emplace_back(link.begin(), link.end());
}

bool isBetween(const JoinLink& link, std::size_t first, std::size_t second) {
  return std::minmax(link[0].input, link[1].input) == std::minmax(first, second);
}

/// Makes the equalities name the inputs in the order in which they are joined.
void sortEqualities(JoinConfig& config, std::size_t inputCount) {
  std::vector<std::size_t> listed(inputCount);
  std::ranges::iota(listed, 0);
  const std::vector<std::size_t> order = runOrder(0, orderJoin(config, listed));
  if (order == orderOfEqualities(config)) return;
  const auto turn = [&](const JoinKey& key) { return std::ranges::find(order, key.input) - order.begin(); };
  auto links = joinLinks(config);
  for (JoinLink& link : links)
    if (turn(link[0]) > turn(link[1])) std::swap(link[0], link[1]);
  std::ranges::stable_sort(links, {}, [&](const JoinLink& link) { return turn(link[1]); });
  writeLinks(config, links);
}

/// A MapToFields that gives these columns of `join`, and that its readers then read.
std::string addOrderingStep(Draft& draft, const std::string& join, const std::vector<std::string>& columns) {
  yaml::Node fields{.kind = yaml::Kind::Map, .style = yaml::Style::Block};
  for (const std::string& column : columns) fields.set(column, yaml::Node::ofText(column));
  const std::string name = freeStepName(draft.document(), join + " in order");
  const auto readers = readersOf(draft.document(), draft.id(join));
  draft.apply(addStep(
      draft.document(),
      {.type = "MapToFields",
       .name = name,
       .config =
           yaml::Node::ofMap({{"language", yaml::Node::ofText("python")}, {"fields", std::move(fields)}}),
       .inputs = {draft.id(join)},
       .position = freePlace(draft.document(), placeAfter(draft.document(), std::array{draft.id(join)}))}));
  for (const auto& [reader, slot] : readers)
    draft.apply(tenon::connect(draft.document(), draft.id(name), draft.id(reader), slot));
  return name;
}

}  // namespace

std::vector<JoinLink> joinLinks(const JoinConfig& config) {
  std::vector<JoinLink> links;
  for (const auto& keys : config.equalities)
    for (std::size_t other = 1; other < keys.size(); ++other) links.push_back({keys.front(), keys[other]});
  return links;
}

std::vector<JoinLink> linksOf(const KeySuggestion& key) {
  std::vector<JoinLink> links;
  for (const auto& [first, second] : key.fields)
    links.push_back({{{.input = key.first, .field = first}, {.input = key.second, .field = second}}});
  return links;
}

bool isSameColumn(const JoinKey& a, const JoinKey& b) { return a.input == b.input && a.field == b.field; }

bool linkUses(const JoinLink& link, const JoinKey& column) {
  return isSameColumn(link[0], column) || isSameColumn(link[1], column);
}

bool hasLink(const std::vector<JoinLink>& links, const JoinLink& link) {
  return std::ranges::any_of(
      links, [&](const JoinLink& other) { return std::ranges::is_permutation(other, link, isSameColumn); });
}

std::vector<JoinLink> linksBetween(std::vector<JoinLink> links, std::size_t first, std::size_t second) {
  std::erase_if(links, [&](const JoinLink& link) { return !isBetween(link, first, second); });
  return links;
}

std::vector<std::size_t> linkedGroups(const std::vector<JoinLink>& links, std::size_t inputCount) {
  std::vector<std::size_t> groups(inputCount);
  std::ranges::iota(groups, 0);
  for (const JoinLink& link : links) {
    const auto [kept, merged] = std::minmax({groups[link[0].input], groups[link[1].input]});
    std::ranges::replace(groups, merged, kept);
  }
  return groups;
}

std::vector<JoinLink> addClearKeys(JoinConfig& config, const KeySuggestions& found, std::size_t inputCount) {
  std::vector<JoinLink> added;
  for (const KeySuggestion& key : found.keys) {
    const auto groups = linkedGroups(joinLinks(config), inputCount);
    if (!key.isClearBest || key.second >= inputCount || groups[key.first] == groups[key.second]) continue;
    for (const JoinLink& link : linksOf(key)) {
      config.equalities.emplace_back(link.begin(), link.end());
      added.push_back(link);
    }
  }
  return added;
}

std::vector<bool> keptInputs(const JoinConfig& config, std::size_t inputCount) {
  const JoinKind word = config.outer.empty() ? config.kind : JoinKind::Inner;
  std::vector<bool> kept(inputCount);
  for (std::size_t input = 0; input < inputCount; ++input)
    kept[input] = word == JoinKind::Outer || (word == JoinKind::Left && input == 0) ||
                  (word == JoinKind::Right && input + 1 == inputCount) ||
                  std::ranges::contains(config.outer, input);
  return kept;
}

std::optional<JoinKind> plainKind(const JoinConfig& config, std::size_t inputCount) {
  return config.outer.empty() ? config.kind : kindThatKeeps(keptInputs(config, inputCount));
}

JoinConfig JoinGestures::config() const {
  Diagnostics reportedByTheEngine;
  const Step* step = document_.step(step_);
  return step != nullptr ? readJoinConfig(*step, reportedByTheEngine) : JoinConfig();
}

Outcome JoinGestures::edit(const QString& title,
                           const std::function<void(JoinConfig&, const Step&)>& change) {
  return document_.edit(title, [&](Draft& draft) {
    JoinConfig changed = config();
    change(changed, draft.step(step_));
    draft.apply(setJoinConfig(draft.document(), draft.id(step_), changed));
  });
}

Outcome JoinGestures::setKind(JoinKind kind) {
  return edit(tr("Change the join type"), [&](JoinConfig& config, const Step&) {
    config.kind = kind;
    config.outer.clear();
  });
}

Outcome JoinGestures::keepUnmatched(std::size_t input, bool keep) {
  return edit(tr("Change the join type"), [&](JoinConfig& config, const Step& step) {
    auto kept = keptInputs(config, step.inputs.size());
    kept.at(input) = keep;
    const auto word = kindThatKeeps(kept);
    config.kind = word.value_or(JoinKind::Inner);
    config.outer.clear();
    for (std::size_t listed = 0; !word && listed < kept.size(); ++listed)
      if (kept[listed]) config.outer.push_back(listed);
  });
}

Outcome JoinGestures::renameAlias(std::size_t input, const std::string& alias) {
  return document_.edit(tr("Rename an input"), [&](Draft& draft) {
    if (input < draft.step(step_).inputs.size())
      draft.apply(renameJoinAlias(draft.document(), draft.id(step_), input, alias));
  });
}

Outcome JoinGestures::setLink(std::size_t index, JoinLink link) {
  return edit(tr("Change an equality"), [&](JoinConfig& config, const Step&) {
    if (link[0].input == link[1].input) refuse(tr("Choose columns of two different inputs."));
    if (link[0].input > link[1].input) std::swap(link[0], link[1]);
    auto links = joinLinks(config);
    (index < links.size() ? links[index] : links.emplace_back()) = link;
    writeLinks(config, links);
  });
}

Outcome JoinGestures::removeLink(std::size_t index) {
  return edit(tr("Remove an equality"), [&](JoinConfig& config, const Step&) {
    auto links = joinLinks(config);
    if (index >= links.size()) return;
    links.erase(links.begin() + static_cast<std::ptrdiff_t>(index));
    writeLinks(config, links);
  });
}

Outcome JoinGestures::addLink(const JoinLink& link) {
  if (hasLink(joinLinks(config()), link)) return {};
  return setLink(std::numeric_limits<std::size_t>::max(), link);
}

Outcome JoinGestures::unlinkColumn(const JoinKey& column) {
  return edit(tr("Remove an equality"), [&](JoinConfig& config, const Step&) {
    auto links = joinLinks(config);
    const auto uses = [&](const JoinLink& link) { return linkUses(link, column); };
    if (std::erase_if(links, uses) > 0) writeLinks(config, links);
  });
}

Outcome JoinGestures::useKey(const KeySuggestion& key) {
  return edit(tr("Use a suggested key"), [&](JoinConfig& config, const Step&) {
    auto links = joinLinks(config);
    std::erase_if(links, [&](const JoinLink& link) { return isBetween(link, key.first, key.second); });
    for (const JoinLink& link : linksOf(key)) links.push_back(link);
    writeLinks(config, links);
  });
}

Outcome JoinGestures::useClearKeys(const KeySuggestions& found) {
  return edit(tr("Use the suggested keys"),
              [&](JoinConfig& config, const Step& step) { addClearKeys(config, found, step.inputs.size()); });
}

Outcome JoinGestures::moveInput(std::size_t input, std::size_t place) {
  return document_.edit(tr("Reorder the inputs"), [&](Draft& draft) {
    draft.apply(tenon::moveInput(draft.document(), draft.id(step_), input, place));
    Diagnostics faults;
    JoinConfig moved = readJoinConfig(draft.step(step_), faults);
    if (hasErrors(faults)) return;  // Writing it back would lose what could not be read.
    sortEqualities(moved, draft.step(step_).inputs.size());
    draft.apply(setJoinConfig(draft.document(), draft.id(step_), moved));
  });
}

Outcome JoinGestures::expect(const Expectation& expectation, bool isExpected) {
  return document_.edit(tr("Change an expectation"), [&](Draft& draft) {
    draft.apply(setExpectation(draft.document(), draft.id(step_), expectation, isExpected));
  });
}

Outcome JoinGestures::keepAllColumns(const JoinSurroundings& join, std::size_t input, bool keep) {
  return edit(tr("Choose fields"), [&](JoinConfig& config, const Step& step) {
    keepAllJoinColumns(config, join, step, input, keep);
  });
}

Outcome JoinGestures::renameClashes(const JoinSurroundings& join) {
  return edit(tr("Rename clashing fields"),
              [&](JoinConfig& config, const Step& step) { nameClashes(config, join, step); });
}

Outcome JoinGestures::moveColumn(const JoinSurroundings& join, const JoinColumn& column,
                                 const JoinColumn& target) {
  if (column.input == target.input)
    return edit(tr("Reorder fields"),
                [&](JoinConfig& config, const Step&) { moveJoinColumn(config, join, column, target); });
  return document_.edit(tr("Reorder fields"), [&](Draft& draft) {
    auto names = joinOutputNames(config(), join);
    const auto place = std::ranges::find(names, target.name) - names.begin();
    std::erase(names, column.name);
    names.insert(names.begin() + std::min(place, std::ssize(names)), column.name);
    draft.select({addOrderingStep(draft, step_, names)});
  });
}

Outcome JoinGestures::keepColumn(const JoinSurroundings& join, const JoinColumn& column, bool keep) {
  return edit(tr("Choose fields"), [&](JoinConfig& config, const Step& step) {
    if (keep) return keepJoinColumn(config, join, step, column);
    nameJoinColumn(config, join, column, "");
  });
}

Outcome JoinGestures::renameColumn(const JoinSurroundings& join, const JoinColumn& column,
                                   const std::string& name) {
  if (name == column.name) return {};
  return edit(tr("Rename a field"), [&](JoinConfig& config, const Step&) {
    if (name.empty()) refuse(tr("A field needs a name. To leave it out, clear its tick."));
    if (std::ranges::contains(joinOutputNames(config, join), name))
      refuse(tr("There is already a field '%1'.").arg(toQt(name)));
    nameJoinColumn(config, join, column, name);
  });
}

}  // namespace tenon::ui

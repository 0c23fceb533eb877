#include "ui/document/join_gestures.hpp"

#include <algorithm>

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

bool isNameTaken(const JoinConfig& config, const JoinSurroundings& join, const std::string& name) {
  return std::ranges::contains(joinColumns(config, join), name, &JoinColumn::name);
}

}  // namespace

std::vector<JoinLink> joinLinks(const JoinConfig& config) {
  std::vector<JoinLink> links;
  for (const auto& keys : config.equalities)
    for (std::size_t other = 1; other < keys.size(); ++other) links.push_back({keys.front(), keys[other]});
  return links;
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

Outcome JoinGestures::keepColumn(const JoinSurroundings& join, const JoinColumn& column, bool keep) {
  return edit(tr("Choose fields"), [&](JoinConfig& config, const Step& step) {
    std::string name = keep ? column.field : "";
    while (keep && isNameTaken(config, join, name)) name.insert(0, step.inputs[column.input].alias + "_");
    nameJoinColumn(config, join, column, name);
  });
}

Outcome JoinGestures::renameColumn(const JoinSurroundings& join, const JoinColumn& column,
                                   const std::string& name) {
  if (name == column.name) return {};
  return edit(tr("Rename a field"), [&](JoinConfig& config, const Step&) {
    if (name.empty()) refuse(tr("A field needs a name. To leave it out, clear its tick."));
    if (isNameTaken(config, join, name)) refuse(tr("There is already a field '%1'.").arg(toQt(name)));
    nameJoinColumn(config, join, column, name);
  });
}

}  // namespace tenon::ui

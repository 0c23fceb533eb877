#include "ui/document/join_split.hpp"

#include <algorithm>

#include "ui/document/placement.hpp"

namespace tenon::ui {
namespace {

class JoinSplit {
  Q_DECLARE_TR_FUNCTIONS(JoinSplit)

 public:
  JoinSplit(const Step& step, JoinConfig whole, const JoinSurroundings& join, std::size_t count)
      : step_(step), whole_(std::move(whole)), join_(join), count_(count), head_{.kind = whole_.kind} {
    if (std::ranges::contains(join.inputs, nullptr))
      refuse(tr("A Join can be split once all its inputs give rows."));
    for (const JoinLink& link : joinLinks(whole_))
      if (isInHead(link)) head_.equalities.emplace_back(link.begin(), link.end());
    if (std::ranges::max(linkedGroups(joinLinks(head_), count)) > 0)
      refuse(tr("The inputs before this one are not all linked to each other. Link or reorder them first."));
    for (const std::size_t input : whole_.outer)
      if (input < count) head_.outer.push_back(input);
    const JoinSurroundings first{
        .inputs = {join.inputs.begin(), join.inputs.begin() + static_cast<std::ptrdiff_t>(count)}};
    nameClashes(head_, first, step);
    headColumns_ = joinColumns(head_, first);
  }

  void apply(Draft& draft) const {
    Diagnostics ignored;
    if (!readExpectations(draft.document(), draft.id(step_.name), ignored).empty())
      refuse(tr("Clear this Join's expectations first: after a split they would speak of other rows."));
    std::vector<StepId> sources;
    for (const Input& input : std::span(step_.inputs).first(count_))
      sources.push_back(input.step.value_or(0));
    const std::string head = freeStepName(draft.document(), step_.name + " first");
    draft.apply(addStep(draft.document(),
                        {.type = "Join",
                         .name = head,
                         .inputs = sources,
                         .position = freePlace(draft.document(), placeAfter(draft.document(), sources))}));
    draft.apply(setJoinConfig(draft.document(), draft.id(head), head_));
    for (std::size_t slot = count_ - 1; slot > 0; --slot)
      draft.apply(disconnect(draft.document(), draft.id(step_.name), slot));
    draft.apply(tenon::connect(draft.document(), draft.id(head), draft.id(step_.name), 0));
    draft.apply(setJoinConfig(draft.document(), draft.id(step_.name), tail()));
  }

  static QString title() { return tr("Split the Join"); }

 private:
  bool isInHead(const JoinLink& link) const { return std::max(link[0].input, link[1].input) < count_; }
  std::size_t placeInTail(std::size_t input) const { return input < count_ ? 0 : input - count_ + 1; }

  JoinKey inTail(const JoinKey& key) const {
    const auto column = std::ranges::find_if(
        headColumns_, [&](const JoinColumn& c) { return c.input == key.input && c.field == key.field; });
    return {.input = placeInTail(key.input),
            .field = column != headColumns_.end() ? column->name : key.field};
  }

  JoinConfig tail() const {
    JoinConfig config{.kind = whole_.kind};
    for (const std::size_t input : whole_.outer)
      if (!std::ranges::contains(config.outer, placeInTail(input)))
        config.outer.push_back(placeInTail(input));
    for (const JoinLink& link : joinLinks(whole_))
      if (!isInHead(link)) config.equalities.push_back({inTail(link[0]), inTail(link[1])});
    const auto entryOf = [&](std::size_t input) -> JoinFields& {
      const auto found = std::ranges::find(config.fields, input, &JoinFields::input);
      return found != config.fields.end() ? *found : config.fields.emplace_back(input);
    };
    for (const JoinColumn& column : keptColumns(whole_, join_)) {
      const JoinKey source = inTail({.input = column.input, .field = column.field});
      entryOf(source.input).fields.push_back({.name = column.name, .field = source.field});
    }
    // An input that `fields` does not mention would keep all its columns.
    for (std::size_t input = 0; input < step_.inputs.size(); ++input) entryOf(placeInTail(input));
    return config;
  }

  const Step& step_;
  JoinConfig whole_;
  const JoinSurroundings& join_;
  std::size_t count_;
  JoinConfig head_;
  std::vector<JoinColumn> headColumns_;
};

}  // namespace

Outcome splitJoin(PipelineDocument& document, const std::string& name, const JoinSurroundings& join,
                  std::size_t input) {
  return document.edit(JoinSplit::title(), [&](Draft& draft) {
    const SharedDocument held = draft.snapshot();
    JoinSplit(draft.step(name), JoinGestures(document, name).config(), join, input).apply(draft);
  });
}

}  // namespace tenon::ui

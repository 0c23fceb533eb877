#include "ui/jobs/join_starter.hpp"

#include <QGuiApplication>
#include <QTimer>

namespace tenon::ui {
namespace {

std::size_t joinInputCount(const Document& document) {
  std::size_t count = 0;
  for (const Step& step : document.steps)
    if (step.type == "Join") count += step.inputs.size();
  return count;
}

std::array<std::string, 5> spellLink(const Step& join, const JoinLink& link) {
  return {join.name, join.inputs[link[0].input].alias, link[0].field, join.inputs[link[1].input].alias,
          link[1].field};
}

}  // namespace

JoinStarter::JoinStarter(PipelineDocument& document, JoinFigures& figures)
    : document_(document), figures_(figures) {
  connect(&document, &PipelineDocument::changed, this,
          [this] { interrupted_ = std::exchange(waiting_, {}); });
  connect(&document, &PipelineDocument::selectionChanged, this, [this] {
    if (document_.currentStep() != waiting_) waiting_.clear();
  });
  connect(&document, &PipelineDocument::replaced, this, [this] { taken_.clear(); });
  connect(&document, &PipelineDocument::gestureMade, this, &JoinStarter::noteGesture);
  connect(&figures, &JoinFigures::suggested, this, &JoinStarter::finish);
}

bool JoinStarter::took(const Step& join, const JoinLink& link) const {
  return taken_.contains(spellLink(join, link));
}

void JoinStarter::noteGesture(const Document& before) {
  const Step* step = document_.step(document_.currentStep());
  if (step == nullptr || step->type != "Join" || joinInputCount(document_.graph()) <= joinInputCount(before))
    return;
  const auto old = before.find(step->name);
  // A pasted Join that has its keys is someone's finished work, and a split one has gained nothing.
  if (old ? before.steps[*old].inputs.size() >= step->inputs.size()
          : !joinLinks(JoinGestures(document_, step->name).config()).empty())
    return;
  waiting_ = step->name;
  if (interrupted_ != waiting_) firstNewInput_ = old ? before.steps[*old].inputs.size() : 0;
}

void JoinStarter::finish() {
  if (waiting_.empty()) return;
  if (QGuiApplication::mouseButtons() != Qt::NoButton) {  // An edit now would end the person's drag.
    QTimer::singleShot(std::chrono::milliseconds(50), this, &JoinStarter::finish);
    return;
  }
  document_.collectTyping();  // Like any other edit, it ends the wait.
  const std::string name = std::exchange(waiting_, {});
  const SharedDocument held = document_.snapshot();
  const Step* join = document_.step(name);
  if (join == nullptr || !figures_.details().suggestions.value) return;
  JoinConfig config = JoinGestures(document_, name).config();
  for (const JoinLink& link :
       addClearKeys(config, figures_.details().suggestions.orEmpty(), join->inputs.size()))
    taken_.insert(spellLink(*join, link));
  nameClashes(config, figures_.surroundings(*join), *join, firstNewInput_);
  std::ignore = document_.edit(
      tr("Use the suggested keys"),
      [&](Draft& draft) { draft.apply(setJoinConfig(draft.document(), draft.id(name), config)); },
      PipelineDocument::kAmendment);
}

}  // namespace tenon::ui

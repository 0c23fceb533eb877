#include "ui/jobs/beam_review.hpp"

#include "ui/document/text.hpp"

namespace tenon::ui {

void BeamReview::start(Request request) {
  reviewJob_.start([this, request = std::move(request), withoutJava = withoutJava_](const Job& job) mutable {
    request.stop = job.stop();
    auto differences =
        BeamAdvisor(engine_).differences(request, withoutJava).value_or(std::vector<Difference>());
    job.deliver([this, differences = std::move(differences), source = request.document] {
      land(differences, source);
    });
  });
}

void BeamReview::forget() {
  fixJob_.abandon();
  remarks_.clear();
  Q_EMIT changed();
}

void BeamReview::land(const std::vector<Difference>& differences, const SharedDocument& source) {
  remarks_.clear();
  for (const Difference& difference : differences)
    remarks_.push_back({placeProblem(difference.diagnostic, source), difference.showsInData,
                        difference.fix ? toQt(difference.fixTitle) : QString()});
  std::ranges::stable_partition(remarks_, &BeamRemark::showsInData);
  std::ranges::stable_partition(remarks_, &Problem::isError, &BeamRemark::problem);
  Q_EMIT changed();
}

// The remark may be of an older text, if only because a node has moved, so it is looked for again.
void BeamReview::fix(const BeamRemark& remark) {
  document_.collectTyping();
  fixJob_.start([this, pending = now_(), remark, withoutJava = withoutJava_](const Job& job) {
    const Request request = pending.resolve(job.stop());
    const Diagnostic& wanted = remark.problem.diagnostic;
    const auto differences =
        BeamAdvisor(engine_).differences(request, withoutJava).value_or(std::vector<Difference>());
    const auto same = std::ranges::find_if(differences, [&](const Difference& one) {
      return one.fix && one.diagnostic.step == wanted.step && one.diagnostic.message == wanted.message;
    });
    const auto edits = same != differences.end() ? std::optional(same->fix()) : std::nullopt;
    job.deliver([this, edits, source = request.document, title = remark.fixTitle] {
      document_.collectTyping();
      std::ignore = document_.edit(title, [&](Draft& draft) {
        if (!edits || draft.document().text != source->text)
          refuse(tr("The pipeline has changed since that problem was found."));
        draft.apply(*edits);
      });
    });
  });
}

}  // namespace tenon::ui

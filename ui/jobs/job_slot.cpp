#include "ui/jobs/job_slot.hpp"

namespace tenon::ui {

void Job::deliver(std::function<void()> landing) const {
  const auto land = [slot = slot_, number = number_, landing = std::move(landing)] {
    if (slot->newest_ == number) landing();
  };
  QMetaObject::invokeMethod(slot_, land, Qt::QueuedConnection);
}

std::function<void(double)> Job::progressTo(std::function<void(int)> landing) const {
  return [job = *this, landing = std::move(landing), last = -1](double share) mutable {
    const int percent = static_cast<int>(share * 100);
    if (std::exchange(last, percent) != percent) job.deliver([landing, percent] { landing(percent); });
  };
}

// One thread for the newest job, and one for the job before it to wind down on.
JobSlot::JobSlot() { pool_.setMaxThreadCount(2); }

JobSlot::~JobSlot() {
  supersede();
  pool_.waitForDone();
}

void JobSlot::start(std::function<void(const Job&)> work) {
  supersede();
  pool_.start([this, work = std::move(work), job = Job(*this, newest_, stop_.get_token())] {
    work(job);
    job.deliver([this] { setBusy(false); });
  });
  setBusy(true);
}

void JobSlot::abandon() {
  supersede();
  setBusy(false);
}

void JobSlot::supersede() {
  ++newest_;
  std::exchange(stop_, {}).request_stop();
  pool_.clear();
}

void JobSlot::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy) Q_EMIT busyChanged();
}

}  // namespace tenon::ui

// Work that must stay off the GUI thread, and that newer work of its kind makes worthless.
#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <stop_token>

namespace tenon::ui {

class JobSlot;

/// The worker's handle on its job.
class Job {
 public:
  const std::stop_token& stop() const { return stop_; }
  /// Calls `landing` on the GUI thread, unless the job has been superseded by then.
  void deliver(std::function<void()> landing) const;
  /// For Request::onProgress: delivers whole percents, and only when they change.
  std::function<void(double)> progressTo(std::function<void(int)> landing) const;

 private:
  friend class JobSlot;
  Job(JobSlot& slot, std::uint64_t number, std::stop_token stop)
      : slot_(&slot), number_(number), stop_(std::move(stop)) {}

  JobSlot* slot_;
  std::uint64_t number_;
  std::stop_token stop_;
};

/// Jobs are numbered, and only the newest delivers. Destroying the slot stops its jobs and waits for them, so
/// declare it after whatever they use.
class JobSlot : public QObject {
  Q_OBJECT

 public:
  JobSlot();
  ~JobSlot() override;

  void start(std::function<void(const Job&)> work);
  /// Asks the job to stop, and still takes what it delivers.
  void requestStop() { stop_.request_stop(); }
  /// Stops the job and drops whatever it has yet to deliver.
  void abandon();
  bool isBusy() const { return busy_; }

 Q_SIGNALS:
  void busyChanged();

 private:
  friend class Job;
  void supersede();
  void setBusy(bool busy);

  std::uint64_t newest_ = 0;
  bool busy_ = false;
  std::stop_source stop_;
  QThreadPool pool_;
};

}  // namespace tenon::ui

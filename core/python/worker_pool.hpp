// The Python processes of one request. Each thread that asks gets one to itself, so there is one per core at
// work. They end with the pool, and so carry nothing over from one request to the next.
#pragma once

#include <mutex>

#include "core/base/diagnostic.hpp"
#include "core/python/interpreter.hpp"
#include "core/python/message.hpp"

namespace tenon::python {

/// A module in resources/worker. A process serves only one, so users' code never runs beside a template or a
/// file.
enum class Service : std::uint8_t { Functions, Templates, Avro };

/// The code of the error when a worker ends without an answer.
inline constexpr std::string_view kWorkerEnded = "python-crashed";

/// Thread-safe. Starts nothing until it is asked.
class WorkerPool {
 public:
  /// `folder` is the workers' working directory.
  WorkerPool(PythonSettings settings, std::stop_token stop, std::filesystem::path folder);
  ~WorkerPool();

  /// The head's `call` names a function of the service. Throws Failure if that refuses, or never answers.
  Answer ask(Service service, const Question& question);

 private:
  class Worker;

  std::unique_ptr<Worker> take(Service service);

  PythonSettings settings_;
  std::stop_token stop_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::mutex logMutex_;
  std::optional<Result<platform::Command>>
      interpreter_;  ///< A refusal is kept, so that nobody is asked twice.
  std::multimap<Service, std::unique_ptr<Worker>> idle_;
};

}  // namespace tenon::python

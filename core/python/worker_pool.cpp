#include "core/python/worker_pool.hpp"

#include "core/base/wording.hpp"

namespace tenon::python {
namespace {

// The modules come over the socket, so that nothing is written to disk. A file beside the pipeline must not
// pass for a part of Python, whatever PYTHONPATH says. So a worker starts in the root folder, and enters the
// pipeline's only when its search path no longer depends on where it is.
constexpr const char* kLoader = R"(import os, sys
sys.path[:] = [path for path in map(os.path.abspath, sys.path) if path != os.getcwd()]
os.chdir(sys.argv.pop())
import json, types
package = sys.modules["resources.worker"] = types.ModuleType("resources.worker")
for name, source in json.loads(sys.stdin.buffer.readline()):
    module = vars(package)[name.split(".")[1]] = sys.modules["resources." + name] = types.ModuleType("resources." + name)
    exec(compile(source, "<tenon " + name + ">", "exec"), vars(module))
package.wire.serve(module)
)";

struct WorkerModule {
  std::optional<Service> service;  // Nothing for one that all need.
  std::string_view name;
  std::string_view source;
};

// Each after those that it imports, so that the last is the service itself.
constexpr auto kWorkerModules = std::to_array<WorkerModule>({
    {
        std::nullopt,
        "worker.wire",
#include "resources/worker/wire.py.inc"
    },
    {
        Service::Templates,
        "worker.templates",
#include "resources/worker/templates.py.inc"
    },
    {
        Service::Functions,
        "worker.shapes",
#include "resources/worker/shapes.py.inc"
    },
    {
        Service::Functions,
        "worker.times",
#include "resources/worker/times.py.inc"
    },
    {
        Service::Functions,
        "worker.rows",
#include "resources/worker/rows.py.inc"
    },
    {
        Service::Functions,
        "worker.scripts",
#include "resources/worker/scripts.py.inc"
    },
    {
        Service::Functions,
        "worker.functions",
#include "resources/worker/functions.py.inc"
    },
    {
        Service::Avro,
        "providers.avro_input",
#include "resources/providers/avro_input.py.inc"
    },
    {
        Service::Avro,
        "providers.avro_output",
#include "resources/providers/avro_output.py.inc"
    },
    {
        Service::Avro,
        "worker.avro",
#include "resources/worker/avro.py.inc"
    },
});

std::string modulesOf(Service service) {
  Json modules = Json::array();
  for (const WorkerModule& each : kWorkerModules)
    if (each.service.value_or(service) == service) modules.push_back(Json::array({each.name, each.source}));
  return modules.dump() + '\n';
}

Failure refusalIn(const Json& refusal) {
  Diagnostic error{.code = refusal.at("code"),
                   .message = printable(refusal.at("message").get<std::string>()),
                   .remedy = printable(refusal.at("remedy").get<std::string>())};
  if (refusal.at("line") != 0) error.data = Location{refusal.at("file"), refusal.at("line")};
  return Failure(std::move(error));
}

}  // namespace

class WorkerPool::Worker {
 public:
  Worker(const platform::Command& command, Service service, WorkerPool& pool)
      : stop_(pool.stop_), program_(command, pool.stop_, [this, &pool](std::string_view line) {
          if (!line.empty()) lastLine_ = line;
          const std::scoped_lock lock(pool.logMutex_);
          if (pool.settings_.log) pool.settings_.log(line);
        }) {
    // Until it says that it is ready, the loader's buffer would swallow a question.
    std::array<char, 1> ready{};
    if (!program_.send(modulesOf(service)) || !program_.receive(ready)) throw ending();
  }

  Answer ask(const Question& question) {
    std::array<char, sizeof(std::uint64_t)> length{};
    if (!program_.send(question.bytes()) || !program_.receive(length)) throw ending();
    Buffer<char> bytes(std::bit_cast<std::uint64_t>(length));
    if (!program_.receive(bytes)) throw ending();
    lastLine_.clear();
    return Answer(std::move(bytes));
  }

 private:
  Failure ending() {
    constexpr int kSignalled = 128;
    const int code = program_.finish();
    if (stop_.stop_requested()) return Failure(cancelled());
    return Failure(
        {.code = std::string(kWorkerEnded),
         .message = "Python " +
                    (code > kSignalled ? "was ended by signal " + std::to_string(code - kSignalled)
                                       : "exited with code " + std::to_string(code)) +
                    " in the middle of its work." +
                    (lastLine_.empty() ? "" : " Its last words: " + printable(lastLine_)),
         .remedy = "Look for a call of exit, a library that is missing or crashes, or too little memory."});
  }

  std::stop_token stop_;
  std::string lastLine_;
  platform::Conversation program_;
};

WorkerPool::WorkerPool(PythonSettings settings, std::stop_token stop, std::filesystem::path folder)
    : settings_(std::move(settings)), stop_(std::move(stop)), folder_(std::move(folder)) {}

WorkerPool::~WorkerPool() = default;

std::unique_ptr<WorkerPool::Worker> WorkerPool::take(Service service) {
  std::unique_lock lock(mutex_);
  if (const auto idle = idle_.find(service); idle != idle_.end())
    return std::move(idle_.extract(idle).mapped());
  try {
    if (!interpreter_) interpreter_ = findInterpreter(settings_, stop_);
  } catch (const Failure& failure) {
    interpreter_ = std::unexpected(failure.diagnostic);
  }
  if (!*interpreter_) throw Failure(interpreter_->error());
  platform::Command command = **interpreter_;
  lock.unlock();
  command.arguments.append_range(std::array{"-u", "-c", kLoader});
  command.arguments.push_back(std::filesystem::current_path() / folder_);
  command.folder = "/";
  try {
    return std::make_unique<Worker>(command, service, *this);
  } catch (const std::system_error& error) {
    throw cannotStart(command, error.code());
  }
}

Answer WorkerPool::ask(Service service, const Question& question) {
  std::unique_ptr<Worker> worker = take(service);
  Answer answer = worker->ask(question);
  const std::scoped_lock lock(mutex_);
  idle_.emplace(service, std::move(worker));
  if (answer.head().contains("refusal")) throw refusalIn(answer.head().at("refusal"));
  return answer;
}

}  // namespace tenon::python

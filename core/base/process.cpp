#include "core/base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <ranges>
#include <system_error>
#include <utility>
#include <climits>
#include <tuple>

namespace tenon::platform {
namespace {

namespace fs = std::filesystem;

constexpr int kSignalled = 128;
constexpr int kStopCheckMilliseconds = 50;
// A longer line is handed on in pieces.
constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

[[noreturn]] void throwErrno() { throw std::system_error(errno, std::generic_category()); }

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Pipe openPipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) < 0) throwErrno();
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> environmentWith(const Variables& variables) {
  std::vector<std::string> entries;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!variables.contains(std::string(text.substr(0, text.find('='))))) entries.emplace_back(text);
  }
  for (const auto& [name, value] : variables) entries.push_back(std::string(name).append("=").append(value));
  return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

int exitCodeOf(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status); }

pid_t numberAt(std::string_view text) {
  pid_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

// `stat` reads "pid (name) state parent ...", and the name may hold anything.
pid_t parentOf(const fs::path& process) {
  const Descriptor file(::open((process / "stat").c_str(), O_RDONLY));
  std::array<char, 256> bytes{};
  const ssize_t count = ::read(file.number(), bytes.data(), bytes.size());
  if (count <= 0) return 0;
  const std::string_view stat(bytes.data(), static_cast<std::size_t>(count));
  return numberAt(stat.substr(stat.rfind(')') + std::string_view(") S ").size()));
}

// Only children are killed, whose ids cannot be reused before they are waited for. Theirs are adopted, and
// go in the next round.
void killDescendants() {
  do {
    std::error_code error;
    for (fs::directory_iterator entry("/proc", error); entry != fs::directory_iterator(); entry.increment(error))
      if (const pid_t id = numberAt(entry->path().filename().native());
          id > 0 && parentOf(entry->path()) == ::getpid())
        ::kill(id, SIGKILL);
  } while (::wait(nullptr) > 0);
}

// The keeper's descriptors, besides the output on 1 and 2.
constexpr int kLifeline = 0;
constexpr int kStartError = 3;

[[noreturn]] void failToStart() {
  const int error = errno;
  std::ignore = ::write(kStartError, &error, sizeof error);
  ::_exit(EXIT_FAILURE);
}

[[noreturn]] void becomeProgram(const fs::path& folder, char* const* arguments, char* const* environment) {
  for (int signal = 1; signal < NSIG; ++signal) std::ignore = std::signal(signal, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  ::setpgid(0, 0);
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (folder.empty() || ::chdir(folder.c_str()) == 0) ::execve(arguments[0], arguments, environment);
  failToStart();
}

// The keeper must not hold the lifeline's other end, nor that of a run on another thread.
void keepOnly(int lifeline, int output, int startError) {
  const auto moved = [](int descriptor) { return ::fcntl(descriptor, F_DUPFD, kStartError + 1); };
  const std::array copies{moved(lifeline), moved(output), moved(output), moved(startError)};
  for (int target = 0; const int copy : copies) ::dup2(copy, target++);
  ::fcntl(kStartError, F_SETFD, FD_CLOEXEC);
  std::vector<int> open;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd", error))
    open.push_back(numberAt(entry.path().filename().native()));
  for (const int descriptor : open)
    if (descriptor > kStartError) ::close(descriptor);
}

// Waits for the program's end or the lifeline's. It allocates, which glibc allows after a fork.
[[noreturn]] void becomeKeeper(const fs::path& folder, char* const* arguments, char* const* environment) {
  sigset_t signals;
  ::sigfillset(&signals);
  ::pthread_sigmask(SIG_SETMASK, &signals, nullptr);
  std::ignore = std::signal(SIGCHLD, SIG_DFL);
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const int signalled = ::signalfd(-1, &signals, SFD_CLOEXEC);
  const pid_t program = signalled < 0 ? -1 : ::fork();
  if (program < 0) failToStart();
  if (program == 0) becomeProgram(folder, arguments, environment);
  ::close(kStartError);

  std::optional<int> code;
  std::array watched{pollfd{kLifeline, POLLIN, 0}, pollfd{signalled, POLLIN, 0}};
  while (!code && ::poll(watched.data(), watched.size(), -1) > 0 && watched[0].revents == 0) {
    signalfd_siginfo signal{};
    std::ignore = ::read(signalled, &signal, sizeof signal);
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;)
      if (ended == program) code = exitCodeOf(status);
  }
  killDescendants();
  ::_exit(code.value_or(kSignalled + SIGKILL));
}

// Ends the keeper's work and waits for it, even if an exception passes.
class Keeper {
 public:
  Keeper(pid_t id, Descriptor lifeline) : id_(id), lifeline_(std::move(lifeline)) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { finish(); }

  int finish() {
    lifeline_.close();
    while (id_ > 0 && ::waitpid(id_, &status_, 0) < 0 && errno == EINTR) {}
    id_ = 0;
    return exitCodeOf(status_);
  }

 private:
  pid_t id_;
  Descriptor lifeline_;
  int status_ = 0;
};

void readLines(int descriptor, const std::stop_token& stop, const std::function<void(std::string_view)>& onLine) {
  std::string pending;
  std::array<char, PIPE_BUF> bytes{};
  while (!stop.stop_requested()) {
    pollfd watched{descriptor, POLLIN, 0};
    if (::poll(&watched, 1, kStopCheckMilliseconds) <= 0) continue;
    const ssize_t count = ::read(descriptor, bytes.data(), bytes.size());
    if (count <= 0) break;
    for (const char byte : std::string_view(bytes.data(), static_cast<std::size_t>(count))) {
      if (byte != '\n' && byte != '\r') pending += byte;
      if (byte == '\n' || pending.size() == kLongestLine) onLine(std::exchange(pending, {}));
    }
  }
  if (!pending.empty()) onLine(pending);
}

}  // namespace

int runProgram(const Command& command, const std::stop_token& stop,
               const std::function<void(std::string_view)>& onLine) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environmentWith(command.variables);
  Pipe lifeline = openPipe();
  Pipe output = openPipe();
  Pipe startError = openPipe();
  const pid_t id = ::fork();
  if (id < 0) throwErrno();
  if (id == 0) {
    keepOnly(lifeline.reading.number(), output.writing.number(), startError.writing.number());
    becomeKeeper(command.folder, nullTerminated(arguments).data(), nullTerminated(environment).data());
  }
  Keeper keeper(id, std::move(lifeline.writing));
  output.writing.close();
  startError.writing.close();
  if (int error = 0; ::read(startError.reading.number(), &error, sizeof error) > 0)
    throw std::system_error(error, std::generic_category());
  readLines(output.reading.number(), stop, onLine);
  return keeper.finish();
}

bool inputIsTerminal() { return ::isatty(STDIN_FILENO) == 1; }

std::string variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Tenon sets none while it works.
  return value != nullptr ? value : "";
}

std::optional<fs::path> findProgram(const fs::path& name) {
  const std::string folders = name.has_parent_path() ? "." : variable("PATH");
  for (const auto folder : std::views::split(folders, ':')) {
    std::error_code ignored;
    const fs::path path = fs::path(std::string_view(folder)) / name;
    if (fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0) return fs::absolute(path);
  }
  return std::nullopt;
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

std::optional<Descriptor> tryLock(const fs::path& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (file.number() < 0) throwErrno();
  if (::flock(file.number(), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno != EWOULDBLOCK) throwErrno();
  return std::nullopt;
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::absolute(fs::temp_directory_path()) / "tenon-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throwErrno();
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace tenon::platform

#include "core/base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ranges>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/base/descriptor.hpp"
#include "core/base/linux_calls.hpp"

namespace tenon::platform {

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

namespace {

namespace fs = std::filesystem;

constexpr int kSignalled = 128;
constexpr int kStopCheckMilliseconds = 50;
// A longer line is handed on in pieces.
constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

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

// Only children are killed, whose ids cannot be reused before they are waited for. Theirs are adopted, and
// go in the next round.
void killDescendants() {
  do {
    for (const pid_t child : native::childProcesses()) ::kill(child, SIGKILL);
  } while (::wait(nullptr) > 0);
}

// The keeper's descriptors, besides the output on 1 and 2.
constexpr int kLifeline = 0;
constexpr int kStartError = 3;
constexpr int kProgramInput = 4;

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
  native::dieWithParent();
  ::dup2(kProgramInput, STDIN_FILENO);
  ::close(kProgramInput);
  if (folder.empty() || ::chdir(folder.c_str()) == 0) ::execve(arguments[0], arguments, environment);
  failToStart();
}

// The keeper must not hold the lifeline's other end, nor that of a run on another thread.
void keepOnly(int lifeline, int output, int startError, int input) {
  const auto moved = [](int descriptor) { return ::fcntl(descriptor, F_DUPFD, kProgramInput + 1); };
  const std::array copies{moved(lifeline), moved(output), moved(output), moved(startError), moved(input)};
  for (int target = 0; const int copy : copies) ::dup2(copy, target++);
  ::fcntl(kStartError, F_SETFD, FD_CLOEXEC);
  for (const int descriptor : native::openDescriptors())
    if (descriptor > kProgramInput) ::close(descriptor);
}

// Waits for the program's end or the lifeline's. It allocates, which glibc allows after a fork.
[[noreturn]] void becomeKeeper(const fs::path& folder, char* const* arguments, char* const* environment) {
  sigset_t signals;
  ::sigfillset(&signals);
  ::pthread_sigmask(SIG_SETMASK, &signals, nullptr);
  std::ignore = std::signal(SIGCHLD, SIG_DFL);
  ::setsid();
  native::adoptOrphans();
  native::nameProcess("keeper");  // So that it outlasts a kill by Tenon's name.
  const int signalled = native::watchSignals();
  const pid_t program = signalled < 0 ? -1 : ::fork();
  if (program < 0) failToStart();
  if (program == 0) becomeProgram(folder, arguments, environment);
  ::close(kStartError);

  std::optional<int> code;
  std::array watched{pollfd{kLifeline, POLLIN, 0}, pollfd{signalled, POLLIN, 0}};
  while (!code && ::poll(watched.data(), watched.size(), -1) > 0 && watched[0].revents == 0) {
    native::takeSignal(signalled);
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;)
      if (ended == program) code = exitCodeOf(status);
  }
  killDescendants();
  ::_exit(code.value_or(kSignalled + SIGKILL));
}

Pipe openSockets() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) < 0) throwErrno();
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

// A started program. Its keeper is ended and waited for even if an exception passes.
class KeptProgram {
 public:
  KeptProgram(const Command& command, const Descriptor& input, std::function<void(std::string_view)> onLine)
      : onLine_(std::move(onLine)) {
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environmentWith(command.variables);
    Pipe startError = openPipe();
    keeper_ = ::fork();
    if (keeper_ < 0) throwErrno();
    if (keeper_ == 0) {
      keepOnly(lifeline_.reading.number(), output_.writing.number(), startError.writing.number(),
               input.number());
      becomeKeeper(command.folder, nullTerminated(arguments).data(), nullTerminated(environment).data());
    }
    output_.writing.close();
    startError.writing.close();
    if (int error = 0; ::read(startError.reading.number(), &error, sizeof error) > 0) {
      finish();
      throw std::system_error(error, std::generic_category());
    }
  }
  KeptProgram(const KeptProgram&) = delete;
  KeptProgram& operator=(const KeptProgram&) = delete;
  ~KeptProgram() { finish(); }

  // Hands on the output until `other` is ready. False if the output ends first, or a stop is requested.
  bool await(const std::stop_token& stop, pollfd other = {.fd = -1}) {
    while (!stop.stop_requested()) {
      std::array watched{pollfd{output_.reading.number(), POLLIN, 0}, other};
      if (::poll(watched.data(), watched.size(), kStopCheckMilliseconds) <= 0) continue;
      if (watched[0].revents == 0) return true;
      if (!readOutput()) break;
    }
    if (!pending_.empty()) onLine_(std::exchange(pending_, {}));
    return false;
  }

  int finish() {
    lifeline_.writing.close();
    while (keeper_ > 0 && ::waitpid(keeper_, &status_, 0) < 0 && errno == EINTR) {
    }
    keeper_ = 0;
    return exitCodeOf(status_);
  }

 private:
  bool readOutput() {
    std::array<char, PIPE_BUF> bytes{};
    const ssize_t count = ::read(output_.reading.number(), bytes.data(), bytes.size());
    if (count <= 0) return false;
    for (const char byte : std::string_view(bytes.data(), static_cast<std::size_t>(count))) {
      if (byte != '\n' && byte != '\r') pending_ += byte;
      if (byte == '\n' || pending_.size() == kLongestLine) onLine_(std::exchange(pending_, {}));
    }
    return true;
  }

  std::function<void(std::string_view)> onLine_;
  Pipe lifeline_ = openPipe();
  Pipe output_ = openPipe();
  pid_t keeper_ = 0;
  int status_ = 0;
  std::string pending_;
};

int runProgram(const Command& command, const std::stop_token& stop,
               const std::function<void(std::string_view)>& onLine) {
  KeptProgram program(command, Descriptor(::open("/dev/null", O_RDONLY | O_CLOEXEC)), onLine);
  program.await(stop);
  return program.finish();
}

struct Conversation::State {
  State(const Command& command, std::stop_token token, std::function<void(std::string_view)> onLine)
      : stop(std::move(token)), program(command, sockets.reading, std::move(onLine)) {}

  // The program's end stays open here, so that its death shows only as the end of its output, all read.
  Pipe sockets = openSockets();
  std::stop_token stop;
  KeptProgram program;
};

Conversation::Conversation(const Command& command, std::stop_token stop,
                           std::function<void(std::string_view)> onLine)
    : state_(std::make_unique<State>(command, std::move(stop), std::move(onLine))) {}

Conversation::~Conversation() = default;

bool Conversation::send(std::string_view bytes) {
  const int socket = state_->sockets.writing.number();
  while (!bytes.empty() && state_->program.await(state_->stop, {socket, POLLOUT, 0})) {
    const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno != EAGAIN) break;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return bytes.empty();
}

bool Conversation::receive(std::span<char> bytes) {
  const int socket = state_->sockets.writing.number();
  while (!bytes.empty() && state_->program.await(state_->stop, {socket, POLLIN, 0})) {
    const ssize_t count = ::recv(socket, bytes.data(), bytes.size(), 0);
    if (count <= 0) break;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return bytes.empty();
}

int Conversation::finish() { return state_->program.finish(); }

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

}  // namespace tenon::platform

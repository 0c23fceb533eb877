#include "core/base/standard_streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace tenon::platform {
namespace {

// A pipe is opened anew, since making the inherited descriptor non-blocking would affect the programs that
// share it.
int openOutput() {
  struct stat status{};
  if (::fstat(STDOUT_FILENO, &status) < 0 || !S_ISFIFO(status.st_mode)) return STDOUT_FILENO;
  const int own = ::open("/dev/stdout", O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  return own >= 0 ? own : STDOUT_FILENO;
}

}  // namespace

void reserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

std::error_code writeOutput(std::string_view bytes, const std::stop_token& stop) {
  constexpr int kStopCheckMs = 100;
  static const int kOutput = openOutput();
  while (!bytes.empty()) {
    if (const ssize_t count = ::write(kOutput, bytes.data(), bytes.size()); count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
      continue;
    }
    if (errno != EAGAIN && errno != EINTR) return {errno, std::generic_category()};
    if (stop.stop_requested()) return std::make_error_code(std::errc::operation_canceled);
    pollfd room{.fd = kOutput, .events = POLLOUT};
    ::poll(&room, 1, kStopCheckMs);
  }
  return {};
}

bool inputIsTerminal() { return ::isatty(STDIN_FILENO) == 1; }

std::optional<std::size_t> terminalWidth(StandardStream stream) {
  constexpr std::size_t kUsualWidth = 80;
  winsize size{};
  if (::ioctl(stream == StandardStream::Output ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &size) < 0)
    return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

void onInterrupt(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) ::sigaction(signal, &action, nullptr);
  action = {};
  action.sa_handler = SIG_IGN;
  for (const int signal : {SIGPIPE, SIGXFSZ}) ::sigaction(signal, &action, nullptr);
}

}  // namespace tenon::platform

// Other programs, run so that nothing they start outlives them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace tenon::platform {

using Variables = std::map<std::string, std::string>;

struct Command {
  std::vector<std::string> arguments;  ///< The program's path first. No shell reads them.
  Variables variables = {};            ///< Laid over this process's environment.
  std::filesystem::path folder = {};   ///< Empty for the working directory.
};

/// Gives `onLine` each line of the program's output and errors, and returns its exit code, or 128 plus the
/// signal that ended it. Throws std::system_error if it cannot start.
///
/// When the program ends, when `stop` is requested, and when this process dies in any way, all the program's
/// descendants are killed, even those in sessions of their own. A process group would miss those, so a keeper
/// process adopts them.
int runProgram(const Command& command, const std::stop_token& stop,
               const std::function<void(std::string_view)>& onLine);

/// A program that answers questions over a socket, which is its standard input. It ends with this object, and
/// is kept as `runProgram` keeps one. One thread at a time.
class Conversation {
 public:
  /// `onLine` gets what the program prints while this waits for it. Throws std::system_error.
  Conversation(const Command& command, std::stop_token stop, std::function<void(std::string_view)> onLine);
  ~Conversation();

  /// Both return false once the program has ended, or a stop is requested.
  bool send(std::string_view bytes);
  bool receive(std::span<char> bytes);
  /// Ends the program if need be, and returns its exit code.
  int finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Empty if it is not set.
std::string variable(const char* name);

/// As a shell would find it.
std::optional<std::filesystem::path> findProgram(const std::filesystem::path& name);

}  // namespace tenon::platform

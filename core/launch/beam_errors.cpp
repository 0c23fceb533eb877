#include "core/launch/beam_errors.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

constexpr std::string_view kWhileRunning = "[while running '";
constexpr std::string_view kAtLine = "\" at line ";

bool statesException(std::string_view line) {
  const std::string_view name = line.substr(0, line.find(':'));
  return std::ranges::all_of(name,
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_'; }) &&
         (name.ends_with("Error") || name.ends_with("Exception"));
}

// The outermost step in the label, and of two that start together the longer, since a name may hold a slash.
// Beam adds `@line` to a name that is taken, and its arguments to a step that has no name.
const std::string* originIn(const std::string& label, const std::map<std::string, std::string>& origins) {
  const std::string path = '/' + label + '/';
  const std::string* origin = nullptr;
  std::size_t earliest = std::string::npos;
  for (const auto& [name, step] : origins) {
    for (const char end : {'/', '@', '('}) {
      const std::size_t at = path.find('/' + name + end);
      if (at == std::string::npos || at > earliest) continue;
      earliest = at;
      origin = &step;
    }
  }
  return origin;
}

}  // namespace

void BeamErrors::read(std::string_view line) {
  const bool isException = statesException(line);
  const std::size_t running = line.find(kWhileRunning);
  if (isException) exception_ = line.substr(0, running);

  if (running != std::string_view::npos && line.contains("']")) {
    const std::string_view rest = line.substr(running + kWhileRunning.size());
    label_ = rest.substr(0, rest.find("']"));
    blamed_ = exception_;
  } else if (const std::size_t end = line.find(kAtLine); isException && end != std::string_view::npos) {
    const std::size_t start = line.find('"') + 1;
    label_ = line.substr(start, end - start);
    // The line's number is the export's, which the person does not see.
    const std::size_t reason = line.find(": ", end);
    blamed_ = reason == std::string_view::npos ? line : line.substr(reason + 2);
  }
}

Diagnostic BeamErrors::cause(int exitCode, const Document& document,
                             const std::map<std::string, std::string>& origins) const {
  std::string reason = blamed_.empty() ? exception_ : blamed_;
  reason.erase(reason.find_last_not_of(" :") + 1);
  Diagnostic error{.code = "beam-failed",
                   .message = reason.empty() ? "Beam ended with code " + std::to_string(exitCode) + "."
                                             : "Beam failed: " + printable(reason),
                   .remedy = "Beam's log has the details."};
  if (const std::string* origin = label_.empty() ? nullptr : originIn(label_, origins)) {
    if (const auto step = document.find(*origin)) {
      error.step = *origin;
      error.range = document.steps[*step].typeRange;
    }
  }
  return error;
}

}  // namespace tenon

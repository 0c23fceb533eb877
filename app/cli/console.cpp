#include "app/cli/console.hpp"

#include <algorithm>
#include <iostream>

#include "core/base/files.hpp"
#include "core/base/standard_streams.hpp"
#include "core/base/wording.hpp"
#include "core/engine/templates.hpp"

namespace tenon::cli {
namespace {

// Nothing registers a callback with it, so requesting a stop is one atomic update, which a signal handler may
// do. It is never destroyed, since a signal may come while the program exits.
std::stop_source& interruption() {
  static std::stop_source& source = *new std::stop_source;
  return source;
}

}  // namespace

Console::Console(int threads, MemoryLimit memory)
    : request_{.stop = interruption().get_token(),
               .onProgress = [this](double share) { progress_.show(share); },
               .threads = threads,
               .memory = std::move(memory)} {
  platform::reserveStandardStreams();
  platform::onInterrupt([](int /*signal*/) { interruption().request_stop(); });
}

bool Console::open(const PipelineArguments& pipeline) {
  auto text = readFile(pipeline.file);
  if (!text) {
    report({&text.error(), 1});
    return false;
  }
  file_ = pipeline.file;
  request_.document = readDocument(*std::move(text));
  request_.folder = std::filesystem::path(file_).parent_path();
  request_.base = pipeline.base;
  request_.trusted = pipeline.isTrusted;
  request_.python = {pipeline.python,
                     [this, agrees = pipeline.agreesToInstall](const Component& python) {
                       return agrees || (platform::inputIsTerminal() && askToInstall({&python, 1}, false));
                     },
                     logger()};
  request_.document = expandPipeline(request_, pipeline.variables);
  warnOfUnusedVariables(pipeline.variables);
  return true;
}

// A misspelt name would otherwise leave the saved value in force, unnoticed.
void Console::warnOfUnusedVariables(const VariableValues& given) {
  const Document& document = *request_.document;
  if (given.empty() || (document.expansion && document.expansion->isByJinja)) return;
  std::vector<std::string> used;
  for (const Variable& variable : listVariables(document))
    if (variable.firstUse) used.push_back(variable.name);
  for (const auto& [name, value] : given)
    if (!std::ranges::contains(used, name))
      say("tenon: warning: The pipeline has no variable " + quote(name) + ". " +
          (used.empty() ? "Its value is ignored." : suggestName(name, used)));
}

void Console::print(std::string_view data) {
  progress_.clear();
  if (outputError_) return;
  outputError_ = platform::writeOutput(data, request_.stop);
  if (outputError_) interruption().request_stop();
}

TextConsumer Console::printer() {
  return [this](std::string_view data) { print(data); };
}

void Console::say(const std::string& line) {
  progress_.clear();
  std::cerr << line + '\n';
}

// The log quotes users' data, which must not drive the terminal. Tabs are only its indentation.
LineConsumer Console::logger() {
  return [this](std::string_view line) {
    std::string shown(line);
    std::ranges::replace(shown, '\t', ' ');

    say(printable(shown));
  };
}

Result<void> Console::askToInstall(std::span<const Component> missing, bool agrees) {
  if (missing.empty() || agrees) return {};
  Diagnostic refusal{.code = "not-installed", .message = "Nothing was installed."};
  if (hasDeclined_) return std::unexpected(refusal);
  say("This needs a download, once, into " + printable(cacheFolder().string()) + ":");
  for (const Component& component : missing) say("  " + printable(component.title));
  if (!platform::inputIsTerminal()) {
    refusal.message = "Tenon installs nothing unasked, and there is no terminal to ask on.";
    refusal.remedy = "Pass --yes to install.";
    return std::unexpected(refusal);
  }
  std::cerr << "Install? [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  if (answer.starts_with('y') || answer.starts_with('Y')) return {};
  hasDeclined_ = true;
  return std::unexpected(request_.stop.stop_requested() ? cancelled() : refusal);
}

Location Console::place(const Diagnostic& diagnostic) const {
  if (file_.empty()) return diagnostic.data.value_or(Location{"tenon"});
  return locate(diagnostic, file_, request_.document->text);
}

void Console::report(std::span<const Diagnostic> diagnostics) {
  Diagnostics shown(diagnostics.begin(), diagnostics.end());
  if (request_.document) shown = asWritten(*request_.document, std::move(shown));
  for (const Diagnostic& diagnostic : shown) {
    say(printable(describe(place(diagnostic))) +
        (diagnostic.severity == Severity::Error ? ": error: " : ": warning: ") + diagnostic.message);
    if (!diagnostic.remedy.empty()) say("  " + diagnostic.remedy);
    if (diagnostic.data && !diagnostic.step.empty() && !file_.empty())
      say(printable(describe(locate(file_, request_.document->text, diagnostic.range.begin))) +
          ": note: in the step " + quote(diagnostic.step));
  }
}

void Console::reportOutputs(const RunSummary& summary) {
  for (const RunSummary::Output& output : summary.outputs)
    say("Wrote " + countOf(output.rowCount, "row") + " to " + printable(output.path.string()));
}

int Console::fail(std::span<const Diagnostic> errors) {
  // After Ctrl+C an error is only its echo, such as a question that got no answer.
  if (errors.front().code != kCancelled && (outputError_ || !request_.stop.stop_requested())) {
    report(errors);
    return kBadInput;
  }
  if (outputError_) return finish();
  say("Cancelled. No output was replaced.");
  return kInterrupted;
}

int Console::finish() {
  progress_.clear();
  if (!outputError_) return kDone;
  if (outputError_ == std::errc::broken_pipe || outputError_ == std::errc::operation_canceled)
    return kInterrupted;  // As after `| head`: no message is wanted.
  say("tenon: error: Cannot write to standard output: " + outputError_.message() + ".");
  return kBadInput;
}

}  // namespace tenon::cli

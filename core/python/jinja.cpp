#include "core/python/jinja.hpp"

#include "core/python/code_piece.hpp"
#include "core/python/worker_pool.hpp"

namespace tenon {
namespace {

constexpr int kMostTemplateSeconds = 5;

}  // namespace

Result<std::string> renderJinja(std::string_view text, const yaml::Node& variables,
                                const std::filesystem::path& folder, const PythonSettings& python,
                                const std::stop_token& stop, std::set<std::filesystem::path>* included) {
  python::WorkerPool workers(python, stop, folder);
  const auto noteIncluded = [&] {
    if (included == nullptr) return;
    try {
      const python::Answer sought =
          workers.ask(python::Service::Templates, python::Question(python::Json{{"call", "list_sought"}}));
      for (const python::Json& file : sought.head().at("files")) included->emplace(file.get<std::string>());
    } catch (const Failure&) {
      included = nullptr;  // Python does not run, which the rendering has said.
    }
  };
  try {
    const python::Question question({{"call", "render"},
                                     {"text", text},
                                     {"variables", python::jsonOf(variables)},
                                     {"seconds", kMostTemplateSeconds}});
    const python::Answer answer = workers.ask(python::Service::Templates, question);
    noteIncluded();
    return std::string(answer.part(0));
  } catch (Failure& failure) {
    noteIncluded();
    Diagnostic& error = failure.diagnostic;
    if (error.data && error.data->file.empty())
      error.range = rangeOfLine(text, std::exchange(error.data, {})->line);
    if (error.code == python::kWorkerEnded && error.message.contains("signal"))
      error = {.code = "template-limit",
               .message = "The template takes more than " + std::to_string(kMostTemplateSeconds) +
                          " seconds to render.",
               .remedy = "Look for a loop or a power that is far too large."};
    return std::unexpected(std::move(error));
  }
}

}  // namespace tenon

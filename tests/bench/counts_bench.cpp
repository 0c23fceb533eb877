// counts_bench PIPELINE: how long a Join's counts take, cold and after an edit. Prints `name seconds` lines.
#include <chrono>
#include <iostream>

#include "core/base/files.hpp"
#include "core/engine/join_advisor.hpp"
#include "core/pipeline/edits.hpp"

using namespace tenon;

namespace {

template <class Work>
auto timed(const char* name, Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work().value();
  std::cout << name << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << '\n';
  return result;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path file = argv[1];
  Request request{.document = readDocument(readFile(file).value()), .folder = file.parent_path()};
  const StepId join = request.document->find("joined").value();
  Engine engine;
  const auto explain = [&] { return JoinAdvisor(engine).explain(request, join); };
  const std::uint64_t rows = timed("cold", explain).rowsByKind[0];
  std::cout << "rows " << rows << '\n';

  Diagnostics none;
  JoinConfig config = readJoinConfig(request.document->steps[join], none);
  config.kind = JoinKind::Outer;
  config.fields.clear();
  request.document = readDocument(
      applyEdits(request.document->text, setJoinConfig(*request.document, join, config).value()));
  timed("edited", explain);
  timed("preview", [&] { return Engine().preview(request, join, 1000); });
  return 0;
}

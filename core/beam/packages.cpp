#include "core/beam/packages.hpp"

#include <fstream>

namespace tenon::beam {
namespace {

// The header is a map of texts, each led by twice its length.
bool isSnappyAvro(const std::filesystem::path& file) {
  constexpr std::streamsize kLongestHeader = 1 << 20;
  std::string start(kLongestHeader, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), kLongestHeader);
  return start.contains("\024avro.codec\014snappy");
}

// Tenon cannot look into a remote file.
bool mayReadSnappy(const Step& step, const BoundStep& bound) {
  return step.type == "ReadFromAvro" && (bound.standsIn || bound.report.inputs.files.empty() ||
                                         std::ranges::any_of(bound.report.inputs.files, isSnappyAvro));
}

}  // namespace

std::vector<std::string> packagesFor(const Document& document, const BoundPipeline& pipeline) {
  std::vector<std::string> packages;
  const auto readsSnappy = [&](StepId id) { return mayReadSnappy(document.steps[id], pipeline.steps[id]); };
  if (std::ranges::any_of(document.order, readsSnappy)) packages.emplace_back("cramjam");
  if (std::ranges::any_of(document.steps, [](const Step& step) { return step.type.ends_with("Excel"); }))
    packages.emplace_back("openpyxl~=3.1.0");
  return packages;
}

}  // namespace tenon::beam

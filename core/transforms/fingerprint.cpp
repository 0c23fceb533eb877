#include "core/transforms/fingerprint.hpp"

#include <xxhash.h>

namespace tenon {
namespace {

void addPart(std::string& all, std::string_view part) { (all += std::to_string(part.size()) + ':') += part; }

void addNode(std::string& all, const yaml::Node& node) {
  all += static_cast<char>('A' + static_cast<int>(node.kind));
  addPart(all, node.text);
  for (const yaml::Node& item : node.items) addNode(all, item);
  for (const yaml::Entry& entry : node.entries) {
    addNode(all, entry.key);
    addNode(all, entry.value);
  }
  all += '.';
}

}  // namespace

std::string configDigest(const Step& step) {
  std::string all = step.type;
  addNode(all, *step.config);
  return all;
}

std::string fingerprintOf(const Step& step, const BoundStep& bound, const BoundPipeline& pipeline) {
  std::string all = configDigest(step);
  for (const Input& input : step.inputs) addPart(all, input.alias);
  const auto addWindows = [&](const Windowing& windows) {
    for (const std::int64_t part :
         {std::int64_t{std::to_underlying(windows.kind)}, windows.size, windows.period, windows.offset})
      addPart(all, std::to_string(part));
  };
  addWindows(bound.windows.current);
  for (const std::vector<Windowing>& entering : bound.windows.entering) {
    all += '>';
    std::ranges::for_each(entering, addWindows);
  }
  for (const StepId input : bound.inputs) addPart(all, pipeline.steps[input].fingerprint);
  if (const auto* read = std::get_if<ReadStep>(&bound.work)) {
    const platform::FileStamp stamp = read->table->stamp();
    addPart(all, bound.report.inputFile.string());
    all += std::to_string(stamp.identity) + ' ' + std::to_string(stamp.size) + ' ' +
           std::to_string(stamp.changedNanoseconds);
    // A guess that a scan corrects gives other rows from the same file.
    for (const Field& field : bound.schema()) addPart(all, field.name + static_cast<char>(field.type));
  }
  const XXH128_hash_t hash = XXH3_128bits(all.data(), all.size());
  return std::to_string(hash.high64) + '.' + std::to_string(hash.low64);
}

}  // namespace tenon

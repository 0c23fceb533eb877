#include "core/pipeline/step_names.hpp"

#include <algorithm>

#include "core/pipeline/edits.hpp"

namespace tenon {
namespace {

constexpr std::string_view kBuiltInTypes =
    " AnomalyDetection Reshuffle"
    " AssertEqual AssignTimestamps Combine Create CreateTimestamped DicomSearch Enrichment Explode "
    "ExtractWindowingInfo Filter Flatten IcebergAddFiles Join LogForTesting MLTransform MapToFields "
    "MatchAll Partition PyTransform ReadFromAvro ReadFromBigQuery ReadFromBigTable ReadFromBigtableCDC "
    "ReadFromCsv ReadFromDebezium ReadFromDelta ReadFromDeltaCDC ReadFromExcel ReadFromFirestore "
    "ReadFromIbmMQ ReadFromIceberg ReadFromIcebergCDC ReadFromJdbc ReadFromJms ReadFromJson ReadFromKafka "
    "ReadFromKinesis ReadFromMongoDB ReadFromMySql ReadFromOracle ReadFromParquet ReadFromPostgres "
    "ReadFromPubSub ReadFromSnowflake ReadFromSpanner ReadFromSpannerCDC ReadFromSqlServer "
    "ReadFromTFRecord ReadFromText RunInference Sql StripErrorMetadata ValidateWithSchema WindowInto "
    "WithSchemaExperimental WriteToAvro WriteToBigQuery WriteToBigQueryCDC WriteToBigTable WriteToCsv "
    "WriteToDatadog WriteToFirestore WriteToIbmMQ WriteToIceberg WriteToJdbc WriteToJms WriteToJson "
    "WriteToKafka WriteToKinesis WriteToMongoDB WriteToMySql WriteToOracle WriteToParquet WriteToPostgres "
    "WriteToPubSub WriteToSnowflake WriteToSpanner WriteToSplunk WriteToSqlServer WriteToTFRecord "
    "WriteToText chain composite ";

std::string withoutNumber(const std::string& name) {
  const std::size_t space = name.find_last_not_of("0123456789");
  return space != std::string::npos && name[space] == ' ' ? name.substr(0, space) : name;
}

}  // namespace

StepNames::StepNames(const Document& document) {
  for (const Step& step : document.steps) {
    taken_.insert(step.name);
    reserveType(step.type);
  }
  for (const Scope& scope : document.scopes) {
    taken_.insert(scope.inputNames.begin(), scope.inputNames.end());
    if (scope.parent) taken_.insert(referenceNames(*scope.node).front());
  }
  if (const yaml::Node* providers = document.root.find("providers"))
    for (const yaml::Node& provider : providers->items)
      if (const yaml::Node* transforms = provider.find("transforms"))
        for (const yaml::Entry& entry : transforms->entries) reserveType(entry.key.text);
}

bool StepNames::isType(const std::string& name) const {
  return types_.contains(name) || (!name.contains(' ') && kBuiltInTypes.contains(' ' + name + ' '));
}

std::string StepNames::claim(std::string_view wanted) {
  std::string name(wanted);
  std::ranges::replace(name, '.', '_');
  name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
  if (name.empty()) name = "Step";
  const std::string stem = withoutNumber(name);
  std::size_t& number = lastNumbers_.emplace(stem, isType(stem) ? 0 : 1).first->second;
  while (isType(name) || !taken_.insert(name).second) name = stem + ' ' + std::to_string(++number);
  return name;
}

std::string freeStepName(const Document& document, std::string_view wanted) {
  return StepNames(document).claim(wanted);
}

}  // namespace tenon

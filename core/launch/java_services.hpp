// Beam's Java services, assembled from their ordinary Maven modules into jars that Beam can start.
#pragma once

#include "core/base/installer.hpp"

namespace tenon {

enum class JavaService : std::uint8_t { Sql, Flink, Spark };

struct JavaTools {
  std::filesystem::path home;  ///< Of a JDK.
  std::filesystem::path maven;
};

Component javaService(JavaService service, const JavaTools& tools);

/// What Beam starts with `java -jar`.
std::filesystem::path serviceJar(JavaService service);

/// For `BEAM_SERVICE_OVERRIDES`. Beam asks each of its bundles what it offers, and would download them all.
std::string serviceOverrides();

}  // namespace tenon

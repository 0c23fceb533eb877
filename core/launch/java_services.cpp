#include "core/launch/java_services.hpp"

#include "core/base/files.hpp"

#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

namespace tenon {
namespace {

constexpr std::string_view kPom =
#include "resources/beam/pom.xml.inc"
    ;
constexpr std::string_view kJoinService =
#include "resources/beam/JoinService.java.inc"
    ;

struct ServiceRecipe {
  const char* profile;
  const char* title;
  const char* mainClass;
};

const ServiceRecipe& recipeOf(JavaService service) {
  static constexpr std::array<ServiceRecipe, 3> kRecipes{{
      {"sql", "Beam's SQL service for Joins (0.1 GB)", "JoinService"},
      {"flink", "Flink 1.20 (0.2 GB)", "org.apache.beam.runners.flink.FlinkJobServerDriver"},
      {"spark", "Spark 3.5 (0.3 GB)", "org.apache.beam.runners.spark.SparkJobServerDriver"},
  }};
  return kRecipes[static_cast<std::size_t>(service)];
}

std::filesystem::path serviceFolder(JavaService service) {
  return cachedFolder(recipeOf(service).profile,
                      std::string(kPom).append(service == JavaService::Sql ? kJoinService : ""));
}

// A line that starts with a space continues the one before; the second space parts the items.
std::string manifestOf(const ServiceRecipe& recipe, const std::filesystem::path& folder) {
  std::string text = std::string("Main-Class: ") + recipe.mainClass + "\nAdd-Opens: java.base/sun.nio.ch";
  for (const char* package : {"io", "lang", "lang.invoke", "net", "nio", "util", "util.concurrent"})
    text.append("\n  java.base/java.").append(package);
  text += "\nClass-Path: classes/";
  for (const auto& library :
       std::ranges::to<std::set<std::filesystem::path>>(std::filesystem::directory_iterator(folder / "lib")))
    text.append("\n  lib/").append(library.filename().string());
  return text + '\n';
}

// A private JDK knows nothing of the certificates that this machine trusts, such as a company's proxy's.
std::string mavenOptions() {
  std::string options = platform::variable("MAVEN_OPTS");
  std::error_code ignored;
  for (const char* store : {"/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts"})
    if (std::filesystem::exists(store, ignored))
      return std::string("-Djavax.net.ssl.trustStore=").append(store).append(" ").append(options);
  return options;
}

void assemble(JavaService service, const JavaTools& tools, const Installer& installer) {
  const std::filesystem::path folder = serviceFolder(service);
  const ServiceRecipe& recipe = recipeOf(service);
  const auto run = [&](std::vector<std::string> arguments) {
    installer.run(
        {std::move(arguments), {{"JAVA_HOME", tools.home}, {"MAVEN_OPTS", mavenOptions()}}, folder});
  };
  putFile(folder / "pom.xml", kPom);
  run({tools.maven, "--batch-mode", "--quiet", "--activate-profiles", recipe.profile,
       "org.apache.maven.plugins:maven-dependency-plugin:3.7.0:copy-dependencies", "-DincludeScope=runtime",
       "-DoutputDirectory=lib"});
  if (service == JavaService::Sql) {
    putFile(folder / "JoinService.java", kJoinService);
    putFile(folder / "classes/META-INF/services/org.apache.beam.sdk.expansion.ExternalTransformRegistrar",
            "JoinService\n");
    run({tools.home / "bin/javac", "--release", "11", "-proc:none", "-nowarn", "-cp", "lib/*", "-d",
         "classes", "JoinService.java"});
  }
  putFile(folder / "manifest", manifestOf(recipe, folder));
  run({tools.home / "bin/jar", "--create", "--file", serviceJar(service), "--manifest", "manifest"});
}

}  // namespace

Component javaService(JavaService service, const JavaTools& tools) {
  return {recipeOf(service).title, serviceFolder(service),
          [service, tools](const Installer& installer) { assemble(service, tools, installer); }};
}

std::filesystem::path serviceJar(JavaService service) { return serviceFolder(service) / "service.jar"; }

std::string serviceOverrides() {
  nlohmann::json overrides;
  for (const char* bundle : {"extensions:schemaio-", "extensions:sql:", "io:", "io:amazon-web-services2:",
                             "io:debezium:", "io:google-cloud-platform:", "io:messaging-", "io:snowflake:"})
    overrides[std::string("sdks:java:") + bundle + "expansion-service:shadowJar"] =
        serviceJar(JavaService::Sql).string();
  return overrides.dump();
}

}  // namespace tenon

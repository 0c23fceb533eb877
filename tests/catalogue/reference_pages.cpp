// Writes docs/reference from the specs, or checks that it is up to date.
#include <filesystem>
#include <format>
#include <fstream>
#include <iostream>
#include <map>
#include <ranges>
#include <sstream>

#include "core/base/ascii.hpp"
#include "core/transforms/beam_catalogue.hpp"

using namespace tenon;

namespace {

namespace fs = std::filesystem;

using Pages = std::map<std::string, std::string>;

std::string escaped(std::string_view text) {
  std::string markdown;
  for (const char c : text) {
    if (std::string_view("\\|*<`[").contains(c)) markdown += '\\';
    markdown += c;
  }
  return markdown;
}

std::string codeList(const std::vector<std::string>& words) {
  std::string list;
  for (const std::string& word : words) list += std::format("{}`{}`", list.empty() ? "" : ", ", word);
  return list;
}

std::string valueOf(const ParamSpec& param) {
  switch (param.kind) {
    case ParamKind::InputPath:
    case ParamKind::OutputPath: return "A path";
    case ParamKind::Text: return "Text";
    case ParamKind::Flag:
      return param.onByDefault ? "`true` (default) or `false`" : "`true` or `false` (default)";
    case ParamKind::Choice:
    case ParamKind::Language: return "One of " + codeList(param.choices);
    case ParamKind::Expression: return "An [expression](../expressions.md)";
    case ParamKind::Columns: return "Field names";
    case ParamKind::Expressions: return "A map of names to [expressions](../expressions.md)";
    case ParamKind::Aggregations:
      return "A map of names to `{value, fn}`; `fn` is one of " + codeList(param.choices);
    case ParamKind::Yaml: break;
  }
  return "YAML";
}

std::string_view inputsOf(const TransformSpec& spec) {
  switch (spec.arity) {
    case Arity::None: return "It takes no input.";
    case Arity::One: return "It takes one input, or a list of them to read one after the other.";
    case Arity::Many: return "It takes a list of inputs.";
    case Arity::Named: break;
  }
  return "It takes two or more inputs, each under an alias.";
}

std::string optionTable(const TransformSpec& spec) {
  if (spec.params.empty()) return "It has no options of its own.\n";
  std::string table = "| Option | Value | Meaning |\n|---|---|---|\n";
  for (const ParamSpec& param : spec.params)
    table += std::format("| `{}`{} | {} | {} |\n", param.key, param.required ? " (required)" : "",
                         valueOf(param), escaped(param.help));
  return table;
}

std::string pageOf(const TransformSpec& spec) {
  return std::format("# {}\n\n{} {} The palette calls it \"{}\".{}\n\n{}\n[All transforms](README.md)\n",
                     spec.type, escaped(spec.summary), inputsOf(spec), escaped(spec.title),
                     spec.extensions.empty() ? "" : " Its files end in " + codeList(spec.extensions) + '.',
                     optionTable(spec));
}

std::string beamOnlyPage() {
  std::string page =
      "# Transforms that run on Beam only\n\nTenon [edits and exports these](../beam-only.md) but does not "
      "run "
      "them. Where Java provides one, its required options are not marked. Beam's manual has the details.\n";
  for (const TransformSpec& spec : beamOnlySpecs())
    page += std::format("\n## {}\n{}\n\n{}", spec.type, escaped(spec.summary), optionTable(spec));
  return page;
}

std::string indexPage() {
  std::string page =
      "# Reference\n\nEach transform's options. [Transforms](../transforms.md), [joins](../joins.md) and "
      "[files](../files.md) explain their behaviour. `./dev build update_reference` writes these pages from "
      "the specs.\n\n| Transform | Does |\n|---|---|\n";
  for (const TransformSpec& spec : transformSpecs())
    page += std::format("| [{0}]({0}.md) | {1} |\n", spec.type, escaped(spec.summary));
  page += "\n## On Beam only\n\n| Transform | Does |\n|---|---|\n";
  for (const TransformSpec& spec : beamOnlySpecs())
    page += std::format("| [{}](beam-only.md#{}) | {} |\n", spec.type, asciiLowered(spec.type),
                        escaped(spec.summary));
  return page;
}

Pages wantedPages() {
  Pages pages{{"README.md", indexPage()}, {"beam-only.md", beamOnlyPage()}};
  for (const TransformSpec& spec : transformSpecs()) pages[spec.type + ".md"] = pageOf(spec);
  return pages;
}

Pages pagesIn(const fs::path& folder) {
  Pages pages;
  for (const fs::path& file : fs::directory_iterator(folder))
    if (file.extension() == ".md")
      pages[file.filename()] = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
  return pages;
}

void replacePages(const fs::path& folder, const Pages& pages) {
  for (const std::string& name : pagesIn(folder) | std::views::keys) fs::remove(folder / name);
  for (const auto& [name, text] : pages) std::ofstream(folder / name) << text;
}

}  // namespace

int main(int count, char** values) try {
  const std::vector<std::string> arguments(values + 1, values + count);
  const fs::path folder = arguments.at(1);
  if (arguments[0] == "update") replacePages(folder, wantedPages());
  if (pagesIn(folder) == wantedPages()) return 0;
  std::cerr << "The pages in " << folder << " differ from the specs. Run ./dev build update_reference.\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\nUsage: reference_pages check|update FOLDER\n";
  return 2;
}

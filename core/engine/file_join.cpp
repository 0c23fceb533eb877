#include "core/engine/file_join.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/wording.hpp"
#include "core/engine/guarded.hpp"
#include "core/engine/join_advisor.hpp"
#include "core/io/file_name.hpp"
#include "core/io/input_files.hpp"
#include "core/pipeline/edits.hpp"
#include "core/transforms/binding.hpp"

namespace tenon {
namespace {

struct JoinedFile {
  std::string path;
  std::string stem;
  Schema schema;
};

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw Failure(std::move(result).error());
  return *std::move(result);
}

SharedDocument edited(const SharedDocument& document, const Edits& edits) {
  if (!edits) throw Failure(edits.error());
  return readDocument(applyEdits(document->text, *edits));
}

yaml::Node pathConfig(const std::string& path) {
  return yaml::Node::ofMap({{"path", yaml::Node::ofText(path)}});
}

// A pattern such as `part-*` leaves the format to the names that it matches.
std::string readerType(const std::string& path) {
  const InputFiles inputs({}, path);
  return tableSpecForFile(inputs.files.empty() ? inputs.named : inputs.files.front(), Category::Read).type;
}

bool isJsonFile(const std::string& path) { return readerType(path) == "ReadFromJson"; }

std::string stemOf(const std::string& path) { return FileName(path).stem; }

NewStep writerStep(const FileJoin& join) {
  std::string type = tableSpecForFile(join.output, Category::Write).type;
  if (join.format) type = join.format == TextFormat::JsonLines ? "WriteToJson" : "WriteToCsv";
  NewStep step{type, "Save", pathConfig(join.output), {join.files.size()}};
  if (join.format ? join.format == TextFormat::Tsv : FileName(join.output).extension == ".tsv")
    step.config.entries.push_back({yaml::Node::ofText("delimiter"), yaml::Node::ofText("\t")});
  return step;
}

// Where a name, or a name led by a file's, is a column.
std::vector<JoinKey> columnsCalled(std::span<const JoinedFile> files, const std::string& name) {
  std::vector<JoinKey> found;
  for (std::size_t f = 0; f < files.size(); ++f) {
    if (findField(files[f].schema, name)) {
      found.push_back({f, name});
      continue;
    }
    for (const std::string& lead : {files[f].stem + '.', files[f].path + '.'})
      if (name.starts_with(lead) && findField(files[f].schema, name.substr(lead.size())))
        found.push_back({f, name.substr(lead.size())});
  }
  return found;
}

Failure missingKey(std::span<const JoinedFile> files, const std::string& name) {
  std::vector<std::string> columns;
  for (const JoinedFile& file : files) columns.append_range(fieldNames(file.schema));
  return Failure(
      {.code = "unknown-field",
       .message = (files.size() == 1 ? "'" + printable(files[0].path) + "' has no" : "No other file has a") +
                  " column " + quote(name) + ".",
       .remedy = suggestName(name, columns) + " For keys of different names, use --on A=B."});
}

std::vector<JoinKey> sharedKey(std::span<const JoinedFile> files, const std::string& name) {
  std::vector<JoinKey> keys = columnsCalled(files, name);
  if (keys.size() >= 2) return keys;
  std::vector<JoinedFile> lacking;
  std::ranges::copy_if(files, std::back_inserter(lacking),
                       [&](const JoinedFile& file) { return !findField(file.schema, name); });
  throw missingKey(std::span(lacking).first(files.size() == 2 ? 1 : lacking.size()), name);
}

std::vector<JoinKey> pairedKey(std::span<const JoinedFile> files, const std::string& left,
                               const std::string& right) {
  std::vector<std::vector<JoinKey>> pairs;
  for (const JoinKey& a : columnsCalled(files, left))
    for (const JoinKey& b : columnsCalled(files, right))
      if (a.input != b.input) pairs.push_back(a.input < b.input ? std::vector{a, b} : std::vector{b, a});
  if (pairs.empty()) {
    const bool lacksLeft = columnsCalled(files, left).empty();
    throw missingKey(files.size() == 2 ? files.subspan(lacksLeft ? 0 : 1, 1) : files,
                     lacksLeft ? left : right);
  }
  // Of two files that both have both names, the first pair is A's column with B's.
  if (pairs.size() > 1 && files.size() > 2)
    throw Failure(
        {.code = "ambiguous-field",
         .message = "More than two files have the columns " + quote(left) + " and " + quote(right) + ".",
         .remedy = "Lead each with its file's name, as in --on " +
                   quote(files[pairs[0][0].input].stem + '.' + pairs[0][0].field + '=' +
                         files[pairs[0][1].input].stem + '.' + pairs[0][1].field) +
                   "."});
  return pairs[0];
}

JoinConfig joinConfigFor(Engine& engine, const Request& readers, const FileJoin& join) {
  const Analysis analysis = orThrow(engine.check(readers));
  for (const Diagnostic& problem : analysis.diagnostics)
    if (problem.severity == Severity::Error || problem.code == kBeamOnly) throw Failure(problem);
  std::vector<JoinedFile> files;
  for (std::size_t f = 0; f < join.files.size(); ++f)
    files.push_back({join.files[f], stemOf(join.files[f]), analysis.steps[f].schema.value()});

  JoinConfig config{.kind = join.kind};
  for (const std::string& key : join.keys) {
    const std::size_t equals = key.find('=');
    config.equalities.push_back(equals == std::string::npos || !columnsCalled(files, key).empty()
                                    ? sharedKey(files, key)
                                    : pairedKey(files, key.substr(0, equals), key.substr(equals + 1)));
  }
  std::ranges::stable_sort(config.equalities, {},
                           [](const std::vector<JoinKey>& keys) { return keys[1].input; });
  return config;
}

// The first rows name the columns, unless a JSON key first appears late in its file.
JoinConfig resolveKeys(Engine& engine, Request readers, const FileJoin& join) {
  try {
    readers.provisional = true;
    return joinConfigFor(engine, readers, join);
  } catch (const Failure& failure) {
    if (failure.diagnostic.code != "unknown-field" || std::ranges::none_of(join.files, isJsonFile)) throw;
    readers.provisional = false;
    return joinConfigFor(engine, readers, join);
  }
}

SharedDocument withStep(const SharedDocument& document, NewStep step) {
  step.name = freeStepName(*document, step.name);
  return edited(document, addStep(*document, step));
}

// A value is YAML, unless that makes no sense of it, as of `#` or `,`.
yaml::Node optionValue(const std::string& text) {
  Result<yaml::Node> value = yaml::parse(text);
  if (!value || value->kind == yaml::Kind::Null) return yaml::Node::ofText(text);
  return *std::move(value);
}

SharedDocument fileReaders(const FileJoin& join) {
  SharedDocument document = readDocument("");
  std::set<std::string> unused(join.readerOptions.begin(), join.readerOptions.end());
  for (const std::string& file : join.files) {
    NewStep step{readerType(file), stemOf(file), pathConfig(file)};
    for (const std::string& setting : join.readerOptions) {
      const std::size_t equals = setting.find('=');
      for (const ParamSpec& param : findSpec(step.type)->params) {
        if (equals == std::string::npos ||
            !std::ranges::contains(std::array{param.key, step.name + '.' + param.key, file + '.' + param.key},
                                   setting.substr(0, equals)))
          continue;
        step.config.set(param.key, optionValue(setting.substr(equals + 1)));
        unused.erase(setting);
      }
    }
    document = withStep(document, std::move(step));
  }
  if (!unused.empty())
    throw Failure(
        {.code = "unknown-option",
         .message = "No file's reader takes " + quote(*unused.begin()) + ".",
         .remedy = "Write it as in --read encoding=windows-1252, or for one file --read orders.skiprows=2."});
  return document;
}

SharedDocument withJoin(const SharedDocument& readers) {
  std::vector<StepId> all(readers->steps.size());
  std::ranges::iota(all, 0);
  return withStep(readers, {"Join", "Joined", {}, all});
}

// As FileJoin::keys takes them.
std::vector<std::string> keyArguments(const KeySuggestion& key, std::span<const std::string> files) {
  const auto lead = [&](std::size_t file) -> std::string {
    if (files.size() == 2) return {};
    return (std::ranges::count(files, stemOf(files[file]), stemOf) == 1 ? stemOf(files[file]) : files[file]) +
           '.';
  };
  std::vector<std::string> arguments;
  for (const auto& [first, second] : key.fields)
    arguments.push_back(
        first == second && files.size() == 2
            ? first
            : lead(key.first).append(first).append("=").append(lead(key.second)).append(second));
  return arguments;
}

Diagnostic noClearKeys(std::span<const KeySuggestion> candidates, std::span<const std::string> files) {
  std::string remedy = candidates.empty() ? "No columns of theirs share values." : "The likeliest are:";
  for (const KeySuggestion& key : candidates) {
    remedy += "\n   ";
    for (const std::string& argument : keyArguments(key, files)) remedy += " --on " + quote(argument);
    remedy += "  (" + describeMatch(key, printable(files[key.first])) + ")";
  }
  return {.code = std::string(kNoKeys),
          .message = "No key is clearly the best. Name one with --on KEY or --on A=B.",
          .remedy = remedy};
}

}  // namespace

Result<std::vector<std::string>> chooseKeys(Engine& engine, Request request, const FileJoin& join) {
  return withFirstError(guarded([&] {
    request.document = withJoin(fileReaders(join));
    const KeySuggestions suggestions = orThrow(JoinAdvisor(engine).suggestKeys(request, join.files.size()));
    if (std::cmp_less(std::ranges::count(suggestions.keys, true, &KeySuggestion::isClearBest) + 1,
                      join.files.size()))
      throw Failure(noClearKeys(suggestions.keys, join.files));
    std::vector<std::string> keys;
    for (const KeySuggestion& key : suggestions.keys)
      if (key.isClearBest) keys.append_range(keyArguments(key, join.files));
    return keys;
  }));
}

Result<SharedDocument> joinPipeline(Engine& engine, Request request, const FileJoin& join) {
  return withFirstError(guarded([&] {
    request.document = fileReaders(join);
    const JoinConfig config = resolveKeys(engine, request, join);
    SharedDocument document = withJoin(request.document);
    document = edited(document, setJoinConfig(*document, join.files.size(), config));
    return join.output.empty() ? document : withStep(document, writerStep(join));
  }));
}

}  // namespace tenon

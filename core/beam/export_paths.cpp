#include "core/beam/export_paths.hpp"

#include "core/base/wording.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon::beam {
namespace {

namespace fs = std::filesystem;

fs::path inFull(const fs::path& folder, const fs::path& path) {
  return (fs::current_path() / folder / path).lexically_normal();
}

bool isLocal(const yaml::Node* path) {
  return path != nullptr && !path->text.empty() && !path->text.contains("://") && !path->templated;
}

Edits moveToBucket(const Document& document, const fs::path& base, std::string bucket) {
  return editTree(document, [&] {
    if (!bucket.contains("://"))
      refuseEdit("bad-bucket", quote(bucket) + " is not the address of a bucket.",
                 "Write it in full, as in gs://my-bucket/sales.");
    bucket.erase(bucket.find_last_not_of('/') + 1);
    yaml::Node root = document.root;
    std::vector<yaml::Node*> paths;
    fs::path top = inFull(base, ".").parent_path();
    for (const Step& step : document.steps) {
      // A function is read on the machine that starts the job.
      if (yaml::Node* config = yaml::findPath(root, step.path)->find("config"))
        for (yaml::Node* function : functionPaths(*config))
          if (isLocal(function)) function->text = inFull(base, function->text).string();
      yaml::Node* path = yaml::findPath(*yaml::findPath(root, step.path), {"config", "path"});
      if (!isLocal(path) || !(step.type.starts_with("ReadFrom") || step.type.starts_with("WriteTo")))
        continue;
      paths.push_back(path);
      path->text = inFull(base, path->text).string();
      while (*fs::path(path->text).lexically_relative(top).begin() == "..") top = top.parent_path();
    }
    for (yaml::Node* path : paths)
      *path =
          yaml::Node::ofText(bucket + '/' + fs::path(path->text).lexically_relative(top).generic_string());
    return root;
  });
}

}  // namespace

Edits movePaths(const Document& document, const fs::path& base, const ExportOptions& options) {
  return options.bucket.empty() ? rebasePaths(document, base.string(), options.folder.string())
                                : moveToBucket(document, base, options.bucket);
}

Edits moveIncludes(const Document& document, const fs::path& from, const fs::path& to) {
  if (document.root.find("providers") == nullptr) return {};
  return editTree(document, [&] {
    yaml::Node root = document.root;
    for (yaml::Node& provider : root.find("providers")->items)
      if (yaml::Node* path = provider.find("include");
          isLocal(path) && fs::path(path->text).is_relative() && inFull(from, ".") != inFull(to, "."))
        path->text = inFull(from, path->text).lexically_proximate(inFull(to, ".")).generic_string();
    return root;
  });
}

}  // namespace tenon::beam

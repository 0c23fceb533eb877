// Where a step's config holds Python, and what that is.
#pragma once

#include "core/python/code_piece.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// Every value that Binding::computation may be given, and so every one that could run.
std::vector<const yaml::Node*> codeNodes(std::string_view type, const yaml::Node& config);

/// A scalar, or a map with `expression`, `callable` or `path`. A file is not read.
std::optional<CodePiece> codePieceIn(const yaml::Node& node, const std::filesystem::path& base);

/// Reads only a file whose name ends in `.py`, as Beam does.
Result<std::string> readCodeFile(const std::filesystem::path& file);

}  // namespace tenon

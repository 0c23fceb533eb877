#include "core/run/document_code.hpp"

#include "core/expr/plain_python.hpp"
#include "core/transforms/python_code.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {

std::vector<CodePiece> documentCode(const Request& request) {
  std::vector<CodePiece> code;
  for (const Step& step : request.document->steps) {
    for (const yaml::Node* node : codeNodes(step.type, *step.config)) {
      std::optional<CodePiece> piece = codePieceIn(*node, baseFolder(request));
      if (!piece || (piece->kind == CodePiece::Kind::Expression && isPythonName(piece->text))) continue;
      if (piece->kind == CodePiece::Kind::File) piece->text = readCodeFile(piece->file).value_or("");
      piece->step = step.name;
      code.push_back(*std::move(piece));
    }
  }
  return code;
}

}  // namespace tenon

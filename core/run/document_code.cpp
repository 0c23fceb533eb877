#include "core/run/document_code.hpp"

#include "core/expr/plain_python.hpp"
#include "core/transforms/python_code.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {

DocumentCode documentCode(const Request& request) {
  DocumentCode code;
  for (const Step& step : request.document->steps) {
    for (const yaml::Node* node : codeNodes(step.type, *step.config)) {
      std::optional<CodePiece> piece = codePieceIn(*node, baseFolder(request));
      if (!piece || (piece->kind == CodePiece::Kind::Expression && isPythonName(piece->text))) continue;
      if (piece->kind == CodePiece::Kind::File) piece->text = readCodeFile(piece->file).value_or("");
      piece->step = step.name;
      for (const std::string& part : {piece->text, piece->function})
        code.identity +=
            std::to_string(std::to_underlying(piece->kind)) + ' ' + std::to_string(part.size()) + ':' + part;
      code.pieces.push_back(*std::move(piece));
    }
  }
  return code;
}

}  // namespace tenon

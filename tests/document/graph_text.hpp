// A document's graph as one line, so that a test can state it.
#pragma once

#include <string>

#include "core/pipeline/document.hpp"

namespace tenon {

/// `A B(A) J(a=A,b=B.errors)`, with `?` for an input that names no step.
inline std::string graphText(const Document& document) {
  std::string text;
  for (const Step& step : document.steps) {
    text += (text.empty() ? "" : " ") + step.name;
    for (const Input& input : step.inputs) {
      text += &input == &step.inputs.front() ? '(' : ',';
      if (!input.alias.empty()) text += input.alias + '=';
      text += input.step ? document.steps[*input.step].name : "?";
      if (!input.tag.empty()) text += '.' + input.tag;
    }
    if (!step.inputs.empty()) text += ')';
  }
  return text;
}

}  // namespace tenon

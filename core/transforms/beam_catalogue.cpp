#include "core/transforms/beam_catalogue.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/yaml/node.hpp"

namespace tenon {
namespace {

const yaml::Node& beamTransforms() {
  constexpr std::string_view kText =
#include "resources/catalogue/transforms.yaml.inc"
      ;
  static const yaml::Node kTransforms = yaml::parse(kText).value();
  return kTransforms;
}

std::string titleOfKey(std::string key) {
  std::ranges::replace(key, '_', ' ');
  key[0] = asciiUpper(key[0]);
  return key;
}

ParamSpec catalogueParam(const std::string& key, const yaml::Node& facts, const yaml::Node& words) {
  const std::string_view textHelp = words.find("text_options")->textOf(key);
  const std::string_view kind = facts.textOf("kind");
  ParamSpec param{.key = key,
                  .title = titleOfKey(key),
                  .help = std::string(textHelp.empty() ? words.find("other_options")->textOf(key) : textHelp),
                  .kind = kind == "flag"                        ? ParamKind::Flag
                          : kind == "text" || !textHelp.empty() ? ParamKind::Text
                                                                : ParamKind::Yaml,
                  .required = facts.find("required") != nullptr};
  const std::string_view usual = facts.textOf("default");
  if (param.kind == ParamKind::Flag)
    param.onByDefault = usual == "true";
  else if (!usual.empty())
    param.help.append(param.help.empty() ? "" : " ").append("By default ").append(usual).append(".");
  return param;
}

TransformSpec catalogueSpec(const yaml::Entry& transform, const yaml::Node& words) {
  const std::string& type = transform.key.text;
  TransformSpec spec{.type = type, .title = type};
  if (type.starts_with("ReadFrom")) {
    spec.category = Category::Read;
    spec.arity = Arity::None;
  } else if (type.starts_with("WriteTo") || type == "IcebergAddFiles") {
    spec.category = Category::Write;
  }
  if (const yaml::Node* own = words.find("transforms")->find(type)) {
    spec.title = own->items.at(0).text;
    spec.summary = own->items.at(1).text;
    for (const yaml::Node& synonym : std::span(own->items).subspan(2)) spec.synonyms.push_back(synonym.text);
  }
  for (const yaml::Entry& option : transform.value.entries)
    spec.params.push_back(catalogueParam(option.key.text, option.value, words));
  std::ranges::stable_partition(spec.params, &ParamSpec::required);
  return spec;
}

}  // namespace

std::span<const TransformSpec> beamOnlySpecs() {
  static const std::vector<TransformSpec> kSpecs = [] {
    constexpr std::string_view kWords =
#include "resources/catalogue/words.yaml.inc"
        ;
    const yaml::Node words = yaml::parse(kWords).value();
    std::vector<TransformSpec> specs;
    for (const yaml::Entry& transform : beamTransforms().entries)
      if (findSpec(transform.key.text) == nullptr) specs.push_back(catalogueSpec(transform, words));
    std::ranges::stable_sort(specs, {}, &TransformSpec::category);
    return specs;
  }();
  return kSpecs;
}

const TransformSpec* describeType(std::string_view type) {
  if (const TransformSpec* spec = findSpec(type)) return spec;
  const auto found = std::ranges::find(beamOnlySpecs(), type, &TransformSpec::type);
  return found == beamOnlySpecs().end() ? nullptr : &*found;
}

bool beamTakesOption(std::string_view type, std::string_view key) {
  const yaml::Node* options = beamTransforms().find(type);
  return options != nullptr && std::ranges::any_of(options->entries, [&](const yaml::Entry& option) {
           return option.key.text == key || (!key.empty() && option.value.textOf("alias") == key);
         });
}

}  // namespace tenon

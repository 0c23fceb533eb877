#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/python/host.hpp"
#include "core/transforms/avro_table.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/field_types.hpp"

namespace tenon {
namespace {

// Avro's blocks can follow one another as lines do, so the sink for text serves.
class AvroWriter final : public RowWriter {
 public:
  AvroWriter(const Schema& schema, std::shared_ptr<python::WorkerPool> python) : python_(std::move(python)) {
    for (const Field& field : schema) columns_[field.name] = python::jsonOf(fieldTypeAsYaml(field));
  }

  std::string header() const override { return std::string(encode({}).part(0)); }

  void render(const Batch& batch, Buffer<char>& out) const override {
    const python::Answer answer = encode(batch);
    if (answer.head().contains("row"))
      throw Failure({.code = "bad-value",
                     .message = "This row cannot be written as Avro: " +
                                printable(answer.head().at("cause").get<std::string>()) + ".",
                     .remedy = "Correct the value, or its type under the writer's 'columns'.",
                     .data = batch.locate(answer.head().at("row"))});
    out.append(answer.part(1).data(), answer.part(1).size());
  }

 private:
  python::Answer encode(const Batch& batch) const {
    python::Json kinds = python::Json::array();
    for (const Column& column : batch.columns)
      kinds.push_back(isJson(column.type()) ? python::Json("json")
                                            : python::shapeOf(Field{"", column.type()}));
    python::Question question({{"call", "write_piece"}, {"columns", columns_}, {"kinds", kinds}});
    for (const Column& column : batch.columns) question.add(*column.values());
    return python_->ask(python::Service::Avro, question);
  }

  std::shared_ptr<python::WorkerPool> python_;
  python::Json columns_ = python::Json::object();
};

std::optional<Diagnostic> findBadAvroName(const Schema& fields) {
  for (const Field& field : fields) {
    const auto isInName = [](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || c == '_'; };
    if (field.name.empty() || isAsciiDigit(field.name[0]) || !std::ranges::all_of(field.name, isInName))
      return Diagnostic{
          .code = "bad-field-name",
          .message = "Avro cannot have a field named " + quote(field.name) + ".",
          .remedy = "Name it with English letters, digits and '_' only, as under the writer's 'header'."};
    if (auto inside = findBadAvroName(field.detail.parts)) return inside;
  }
  return std::nullopt;
}

// Rows that are saved outside a run have no host, and get workers of their own.
SinkFactory avroSinks(const PythonHost* host) {
  return [python = host != nullptr ? host->workers() : nullptr](
             const Schema& schema, const std::filesystem::path& path, const Diagnostic& blame) {
    if (const auto error = findBadAvroName(schema)) throw Failure(blamed(*error, blame));
    const auto workers =
        python ? python : std::make_shared<python::WorkerPool>(PythonSettings(), std::stop_token(), "");
    return std::make_shared<TextSink>(std::make_shared<AvroWriter>(schema, workers), path, blame);
  };
}

void bindReadFromAvro(Binding& binding) {
  bindReader(binding, [declared = declaredColumns(binding), python = binding.context().python->workers()](
                          const TableOpening& opening) { return openAvro(opening, declared, *python); });
}

void bindWriteToAvro(Binding& binding) {
  bindWriter(binding, avroSinks(binding.context().python));
  if (const auto* write = std::get_if<WriteStep>(&binding.bound().work))
    if (const auto error = findBadAvroName(write->written))
      binding.add(blamed(*error, binding.bound().blame));
}

}  // namespace

std::vector<TransformSpec> avroSpecs() {
  return {{.type = "ReadFromAvro",
           .title = "Read Avro",
           .summary = "Reads a table from an Avro file.",
           .category = Category::Read,
           .arity = Arity::None,
           .synonyms = {"open", "import", "load", "source"},
           .extensions = {".avro"},
           .params = {inputPathParam(), columnsParam()},
           .bind = bindReadFromAvro},
          {.type = "WriteToAvro",
           .title = "Write Avro",
           .summary = "Writes the rows to an Avro file.",
           .category = Category::Write,
           .synonyms = {"save", "export", "output", "sink"},
           .extensions = {".avro"},
           .params = {outputPathParam(), headerParam(), writtenTypesParam()},
           .bind = bindWriteToAvro,
           .plainSink = avroSinks(nullptr)}};
}

}  // namespace tenon

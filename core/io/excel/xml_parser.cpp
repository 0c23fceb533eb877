#include "core/io/excel/xml_parser.hpp"

#include <expat.h>

#include "core/base/wording.hpp"

namespace tenon::excel {
namespace {

constexpr std::size_t kDeepestXml = 256;

class ExpatRun {
 public:
  ExpatRun(const ZipReader& archive, const std::string& part, XmlHandler& handler)
      : archive_(archive), part_(part), handler_(handler) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), callback<&ExpatRun::open>, callback<&ExpatRun::close>);
    XML_SetCharacterDataHandler(parser_.get(), callback<&ExpatRun::text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), callback<&ExpatRun::refuseDocumentType>);
  }

  void feed(std::string_view bytes, bool isLast) {
    const XML_Status status =
        XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), isLast ? 1 : 0);
    if (error_) std::rethrow_exception(error_);
    if (status != XML_STATUS_OK)
      throw bad(std::string("has bad XML (") + XML_ErrorString(XML_GetErrorCode(parser_.get())) + ")");
  }

 private:
  // An exception must not pass through Expat, which is C.
  template <auto Method, class... Arguments>
  static void callback(void* self, Arguments... arguments) {
    auto& run = *static_cast<ExpatRun*>(self);
    if (run.error_) return;
    try {
      (run.*Method)(arguments...);
    } catch (...) {
      run.error_ = std::current_exception();
      XML_StopParser(run.parser_.get(), XML_FALSE);
    }
  }

  void open(const char* fullName, const char** attributes) {
    if (++depth_ > kDeepestXml) throw bad("nests more than " + countOf(kDeepestXml, "level") + " deep");
    if (skippedDepth_ > 0) return;
    const std::string_view name = localName(fullName);
    if (name == "extLst" || name == "Choice")
      skippedDepth_ = depth_;
    else
      handler_.open(name, XmlAttributes(attributes));
  }

  void close(const char* fullName) {
    if (skippedDepth_ == 0) handler_.close(localName(fullName));
    if (skippedDepth_ == depth_--) skippedDepth_ = 0;
  }

  void text(const char* bytes, int size) const {
    if (handler_.textTarget != nullptr) handler_.textTarget->append(bytes, static_cast<std::size_t>(size));
  }

  void refuseDocumentType(const char* /*name*/, const char* /*system*/, const char* /*id*/,
                          int /*subset*/) const {
    throw bad("declares a document type, which the format forbids");
  }

  Failure bad(const std::string& cause) const {
    return archive_.damaged("its part " + quote(part_) + ' ' + cause);
  }

  const ZipReader& archive_;
  const std::string& part_;
  XmlHandler& handler_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr error_;
  std::size_t depth_ = 0;
  std::size_t skippedDepth_ = 0;
};

class VisitingHandler final : public XmlHandler {
 public:
  explicit VisitingHandler(const ElementVisitor& visit) : visit_(visit) {}

  void open(std::string_view name, XmlAttributes attributes) override {
    visit_(parents_.back(), name, attributes);
    const bool isWrapper = name == "AlternateContent" || name == "Fallback";
    parents_.push_back(isWrapper ? parents_.back() : std::string(name));
  }
  void close(std::string_view /*name*/) override { parents_.pop_back(); }

 private:
  const ElementVisitor& visit_;
  std::vector<std::string> parents_{""};
};

}  // namespace

void parseXml(ZipReader& archive, const std::string& part, XmlHandler& handler) {
  ExpatRun run(archive, part, handler);
  archive.read(part, [&](std::string_view bytes) { run.feed(bytes, false); });
  run.feed({}, true);
}

void visitElements(ZipReader& archive, const std::string& part, const ElementVisitor& visit) {
  VisitingHandler handler(visit);
  parseXml(archive, part, handler);
}

}  // namespace tenon::excel

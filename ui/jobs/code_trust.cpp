#include "ui/jobs/code_trust.hpp"

#include <QApplication>
#include <QCryptographicHash>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QSettings>

#include "core/transforms/stand_ins.hpp"
#include "ui/document/config_gestures.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

QByteArray hexDigest(std::string_view bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

QByteArray digestOfCode(const CodePiece& piece) {
  return hexDigest(std::to_string(std::to_underlying(piece.kind)) + piece.text);
}

// The same text in another step meets other fields, and may mean something else there.
// It is never stored, so it needs no digest, which would cost more than the rest of an edit.
QByteArray keyInStep(const CodePiece& piece) {
  return QByteArray::fromStdString(std::to_string(std::to_underlying(piece.kind)) + ' ' +
                                   std::to_string(piece.step.size()) + ' ' + piece.step + piece.text);
}

bool isAmong(const CodePiece& piece, const QSet<QByteArray>& digests) {
  return !digests.isEmpty() && digests.contains(digestOfCode(piece));
}

// A text can pass as native just because it spells out a field's name. Without that field it would be a call.
bool spellsCallInName(const CodePiece& piece, const std::vector<StepReport>& reports) {
  const auto isSpelled = [&](const Field& field) {
    return field.name.contains('(') && (piece.text == field.name || piece.text.contains("row." + field.name));
  };
  const auto hasIt = [&](const auto& output) {
    return output.schema && std::ranges::any_of(*output.schema, isSpelled);
  };
  return std::ranges::any_of(reports, [&](const StepReport& report) {
    return hasIt(report) || std::ranges::any_of(report.outputs, hasIt);
  });
}

QString trustKey(const std::filesystem::path& pipeline) { return "trust/" + hexDigest(pipeline.string()); }

/// A word counts as one, since a completion gives it for one key, and so does an indent.
qsizetype keysToType(std::string_view from, std::string_view to) {
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  from.remove_prefix(head);
  to.remove_prefix(head);
  to.remove_suffix(std::ranges::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).in1 -
                   from.rbegin());
  static const QRegularExpression kToken(R"(\w+(\(\)?)?|\s+|.)");
  qsizetype count = 0;
  for (auto tokens = kToken.globalMatch(toQt(to)); tokens.hasNext(); tokens.next()) ++count;
  return count;
}

}  // namespace

bool Clearance::covers(const CodePiece& piece) const {
  return native.contains(keyInStep(piece)) || piece.text == kBlankFunction || isAmong(piece, trusted);
}

void Clearance::applyTo(Request& request) const {
  const auto& pieces = request.trustedCode.emplace(documentCode(request));
  request.trusted =
      std::ranges::all_of(pieces, [this](const CodePiece& piece) { return covers(piece); }) &&
      std::ranges::any_of(pieces, [this](const CodePiece& piece) { return isAmong(piece, trusted); });
}

CodeTrust::CodeTrust(PipelineDocument& document) : document_(document) {
  connect(&document, &PipelineDocument::replaced, this, &CodeTrust::load);
  connect(&document, &PipelineDocument::changed, this, &CodeTrust::followEdit);
  connect(&document, &PipelineDocument::pathChanged, this, [this] { store({}); });
  qApp->installEventFilter(this);
}

void CodeTrust::load() {
  clearance_ = {};
  written_.clear();
  checked_.clear();
  if (document_.path().empty()) return;
  for (const QString& digest : QSettings().value(trustKey(document_.path())).toStringList())
    clearance_.trusted.insert(digest.toLatin1());
}

// What was trusted before stays so, as the file on disk may still hold it.
void CodeTrust::store(const std::vector<CodePiece>& granted) const {
  constexpr qsizetype kMostEarlierPieces = 1000;
  if (document_.path().empty() || clearance_.trusted.isEmpty()) return;
  QStringList digests;
  for (const auto* pieces : {&written_, &checked_, &granted})
    for (const CodePiece& piece : *pieces)
      if (const QByteArray digest = digestOfCode(piece); clearance_.trusted.contains(digest))
        digests.append(digest);
  QSettings settings;
  digests += settings.value(trustKey(document_.path())).toStringList().mid(0, kMostEarlierPieces);
  digests.removeDuplicates();
  settings.setValue(trustKey(document_.path()), digests);
}

void CodeTrust::followEdit() {
  if (!document_.graph().parsed) return;
  const auto before =
      std::exchange(written_, documentCode({.document = document_.snapshot(), .folder = document_.folder()}));
  const qsizetype keyCount = std::exchange(keyCount_, 0);
  if (!document_.isTyping() || keyCount == 0) return;
  for (const CodePiece& piece : written_) {
    if (piece.kind == CodePiece::Kind::File || std::ranges::contains(before, piece.text, &CodePiece::text))
      continue;
    const auto leadsToIt = [&](const CodePiece& old) {
      return old.step == piece.step && keysToType(old.text, piece.text) <= keyCount && clearance_.covers(old);
    };
    if (keysToType("", piece.text) <= keyCount || std::ranges::any_of(before, leadsToIt))
      clearance_.trusted.insert(digestOfCode(piece));
  }
}

bool CodeTrust::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::MouseButtonRelease) {
    keyCount_ = 0;
  } else if (event->type() == QEvent::KeyPress && watched == QApplication::focusWidget()) {
    const auto& key = dynamic_cast<QKeyEvent&>(*event);
    if (key.matches(QKeySequence::Paste))
      keyCount_ = 0;
    else if (!key.text().isEmpty())
      ++keyCount_;
  } else if (event->type() == QEvent::InputMethod) {
    keyCount_ += dynamic_cast<QInputMethodEvent&>(*event).commitString().size();
  }
  return false;
}

void CodeTrust::learn(const Request& request, const std::vector<StepReport>& reports,
                      const Diagnostics& diagnostics) {
  checked_ = request.trustedCode.value_or(std::vector<CodePiece>());
  if (request.trusted) return;
  QSet<QByteArray> heldUp;
  for (const CodePiece& piece : checked_) {
    const auto id = request.document->find(piece.step);
    const auto isRefusal = [&](const Diagnostic& each) {
      return each.code == kUntrusted && each.step == piece.step;
    };
    if (std::ranges::any_of(diagnostics, isRefusal) || spellsCallInName(piece, reports))
      heldUp.insert(keyInStep(piece));
    else if (id && reports[*id].state == StepState::Ready && !usesStandIn(diagnostics, piece.step))
      clearance_.native.insert(keyInStep(piece));
  }
  clearance_.native -= heldUp;
}

std::vector<CodePiece> CodeTrust::waiting() const {
  std::vector<CodePiece> pieces = checked_;
  std::erase_if(pieces, [this](const CodePiece& piece) { return clearance_.covers(piece); });
  return pieces;
}

void CodeTrust::trust(const std::vector<CodePiece>& pieces) {
  for (const CodePiece& piece : pieces) clearance_.trusted.insert(digestOfCode(piece));
  store(pieces);
  Q_EMIT granted();
}

}  // namespace tenon::ui

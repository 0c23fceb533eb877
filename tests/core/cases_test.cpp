// Runs each pipeline under tests/cases. Beside `pipeline`, a case may have:
//   files:     a map from name to contents
//   expected:  a map from step to its rows as JSON lines, in order, or to the error that stops it
//   problems:  all that `check` finds, each as `code at file:line:col`
#include <QDirIterator>
#include <QTest>

#include "core/base/files.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

class CasesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void givesWhatIsExpected_data() {
    QTest::addColumn<QString>("file");
    const QDir root(TENON_SOURCE_DIR "/tests/cases");
    for (QDirIterator files(root.path(), {"*.yaml"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
      const QString file = files.next();
      QTest::newRow(qPrintable(root.relativeFilePath(file))) << file;
    }
  }

  void givesWhatIsExpected() {
    QFETCH(QString, file);
    Workspace workspace;
    const Request request = workspace.request(readFile(file.toStdString()).value());
    const Document& document = *request.document;
    const auto part = [&](const char* key) {
      return document.root.find(key) ? *document.root.find(key) : yaml::Node();
    };
    const yaml::Node files = part("files");
    const yaml::Node expected = part("expected");
    const yaml::Node problems = part("problems");
    QVERIFY(!expected.entries.empty() || !problems.items.empty());
    for (const yaml::Entry& entry : files.entries) workspace.write(entry.key.text, entry.value.text);

    for (const yaml::Entry& entry : expected.entries)
      QCOMPARE(QString::fromStdString(workspace.rows(request, entry.key.text)).split('\n'),
               QString::fromStdString(entry.value.text).split('\n'));

    QStringList found;
    QStringList wanted;
    const Analysis analysis = workspace.engine.check(request).value();
    for (const Diagnostic& problem : analysis.diagnostics) {
      QVERIFY2(!problem.remedy.empty(), problem.message.c_str());
      found << QString::fromStdString(describeError(problem, document));
    }
    for (const yaml::Node& problem : problems.items) wanted << QString::fromStdString(problem.text);
    QCOMPARE(found.join('\n'), wanted.join('\n'));
  }
};

QTEST_APPLESS_MAIN(CasesTest)
#include "cases_test.moc"

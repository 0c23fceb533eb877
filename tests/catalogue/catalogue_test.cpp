// The transforms that run on Beam only: their specs, and what a check says of their options.
#include <QTest>

#include "core/pipeline/step_names.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

const ParamSpec& paramOf(std::string_view type, std::string_view key) {
  const std::vector<ParamSpec>& params = describeType(type)->params;
  return params.at(
      static_cast<std::size_t>(std::ranges::find(params, key, &ParamSpec::key) - params.begin()));
}

std::string pipelineOf(const std::string& step) { return "pipeline:\n  transforms:\n    - " + step + '\n'; }

Analysis checked(const std::string& text) {
  Workspace workspace;
  return workspace.engine.check(workspace.request(text)).value();
}

}  // namespace

class CatalogueTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void describesEachTransformThatTenonDoesNotRun() {
    QVERIFY(beamOnlySpecs().size() > 50);
    for (const TransformSpec& spec : beamOnlySpecs()) {
      QVERIFY2(findSpec(spec.type) == nullptr && spec.bind == nullptr, spec.type.c_str());
      QVERIFY2(spec.summary.ends_with('.') && !spec.synonyms.empty(), spec.type.c_str());
      QCOMPARE(describeType(spec.type), &spec);
    }
    QCOMPARE(describeType("Filter"), findSpec("Filter"));
    QCOMPARE(describeType("Mine"), nullptr);
  }

  void noNewStepIsNamedAfterOne() {
    const StepNames names(*readDocument(""));
    for (const TransformSpec& spec : beamOnlySpecs()) QVERIFY2(names.isType(spec.type), spec.type.c_str());
  }

  void keepsBeamsFacts() {
    QCOMPARE(describeType("ReadFromKafka")->arity, Arity::None);
    QCOMPARE(describeType("WriteToBigQuery")->category, Category::Write);
    QVERIFY(paramOf("Sql", "query").required);
    QVERIFY(paramOf("ReadFromPubSub", "format").required);
    QVERIFY(!paramOf("ReadFromPubSub", "topic").required);
    QCOMPARE(paramOf("ReadFromPostgres", "url").kind, ParamKind::Text);
    QCOMPARE(paramOf("ReadFromIceberg", "keep").kind, ParamKind::Yaml);
    QCOMPARE(paramOf("ReadFromTFRecord", "validate").kind, ParamKind::Flag);
    QVERIFY(paramOf("ReadFromTFRecord", "validate").onByDefault);
    QCOMPARE(paramOf("Enrichment", "timeout").help, "By default 30.");
  }

  void onlyWarns_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("codes");
    const auto row = [](const char* name, const std::string& text, const QStringList& codes) {
      QTest::newRow(name) << QString::fromStdString(text) << codes;
    };
    row("known", pipelineOf("{type: ReadFromKafka, config: {topic: t, output_schema: {}}}"), {"beam-only"});
    row("other name", pipelineOf("{type: ReadFromJdbc, config: {jdbc_url: u}}"), {"beam-only"});
    row("unknown", pipelineOf("{type: ReadFromKafka, config: {colour: red}}"),
        {"beam-only", "unlisted-option"});
    row("missing", pipelineOf("{type: ReadFromPubSub, config: {topic: t}}"), {"beam-only", "unset-option"});
    row("misspelt", pipelineOf("{type: ReadFromPubSub, config: {fromat: RAW}}"),
        {"beam-only", "unlisted-option"});
    row("provided",
        pipelineOf("{type: ReadFromPubSub, config: {colour: red}}") +
            "providers: [{type: python, transforms: {ReadFromPubSub: my.Reader}}]\n",
        {"beam-only"});
  }
  void onlyWarns() {
    QFETCH(const QString, text);
    const Analysis analysis = checked(text.toStdString());
    QStringList found;
    for (const Diagnostic& diagnostic : analysis.diagnostics)
      found << QString::fromStdString(diagnostic.code);
    QTEST(found, "codes");
    QVERIFY(!hasErrors(analysis.diagnostics));
    QCOMPARE(analysis.steps[0].state, StepState::BeamOnly);
  }

  void mendsSlips() {
    const auto mended = [](const std::string& step) {
      const std::string text = pipelineOf(step);
      return applyEdits(text, checked(text).diagnostics.back().fix.value().edits);
    };
    QCOMPARE(mended("{type: ReadFromKafak}"), pipelineOf("{type: ReadFromKafka}"));
    QCOMPARE(mended("{type: ReadFromKafka, config: {topci: t}}"),
             pipelineOf("{type: ReadFromKafka, config: {topic: t}}"));
    QVERIFY(!checked(pipelineOf("{type: ReadFromJms}")).diagnostics.at(0).fix);
  }

  void summarisesAStepByItsTableOrTopic() {
    const std::string step = "{type: ReadFromPubSub, config: {topic: projects/p/topics/rides, format: RAW}}";
    QCOMPARE(checked(pipelineOf(step)).steps[0].summary, "rides");
  }
};

QTEST_GUILESS_MAIN(CatalogueTest)
#include "catalogue_test.moc"

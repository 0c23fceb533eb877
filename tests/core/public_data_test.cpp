// Joins on published files whose answers DuckDB and SQLite agree on. The files are in ../shared/data.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "core/base/files.hpp"
#include "core/engine/file_join.hpp"
#include "core/engine/join_advisor.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* kData = TENON_SOURCE_DIR "/../shared/data";

Request requestFor(std::string pipeline) {
  return {.document = readDocument(std::move(pipeline)), .folder = kData};
}

Request readingCsv(const std::filesystem::path& path) {
  return requestFor("pipeline: {transforms: [{type: ReadFromCsv, config: {path: " + path.string() + "}}]}");
}

std::vector<std::string> split(const QString& list) {
  std::vector<std::string> parts;
  for (const QString& part : list.split(';')) parts.push_back(part.toStdString());
  return parts;
}

QList<QJsonObject> rowsOf(const Request& request, std::string_view step) {
  QList<QJsonObject> rows;
  for (const QString& line : sortedLines(Workspace().rows(request, step)))
    rows << QJsonDocument::fromJson(line.toUtf8()).object();
  return rows;
}

// The sum of a field in cents, over the rows where `key` is `value`, or over all.
qint64 cents(const QList<QJsonObject>& rows, const char* field, const char* key = nullptr,
             const char* value = nullptr) {
  double sum = 0;
  for (const QJsonObject& row : rows)
    if (key == nullptr || row[key] == value) sum += row[field].toDouble();
  return qRound64(sum * 100);
}

}  // namespace

class PublicDataTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() {
    if (!std::filesystem::exists(kData)) QSKIP("../shared/data is not there");
  }

  // No cell of these files has a line break, so each line below the header is a row.
  void readsEveryTableWithNoOption() {
    std::size_t fileCount = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(kData)) {
      const std::filesystem::path path = entry.path().lexically_relative(kData);
      if (path.extension() != ".csv" || *path.begin() == "csv-spectrum" || path.filename() == "kerg.csv")
        continue;
      ++fileCount;
      QStringList lines = sortedLines(readFile(entry.path()).value());
      lines.removeIf([](const QString& line) { return line.startsWith('#') || line.startsWith("\uFEFF#"); });
      const Request request = readingCsv(path);
      Engine engine;
      const Diagnostics problems = engine.check(request).value().diagnostics;
      QVERIFY2(problems.empty(),
               problems.empty() ? "" : (path.string() + ": " + problems[0].message).c_str());
      QVERIFY2(std::cmp_equal(engine.countRows(request).value().rows[0].value(), lines.size() - 1),
               path.c_str());
    }
    QCOMPARE_GE(fileCount, 26U);
  }

  void readsTheSpectrumOfQuoting() {
    const std::filesystem::path folder = std::filesystem::path(kData) / "csv-spectrum";
    for (const auto& entry : std::filesystem::directory_iterator(folder / "csvs")) {
      const std::string json =
          readFile(folder / "json" / entry.path().filename().replace_extension("json")).value();
      const QJsonArray expected = QJsonDocument::fromJson(QByteArray::fromStdString(json)).array();
      const QList<QJsonObject> rows = rowsOf(readingCsv(entry.path().lexically_relative(kData)), {});
      QCOMPARE(rows.size(), expected.size());
      for (const QJsonObject& row : rows) {
        QJsonObject texts;
        for (const QString& key : row.keys()) texts[key] = row[key].toVariant().toString();
        QVERIFY2(expected.contains(texts), entry.path().c_str());
      }
    }
  }

  void referenceJoins_data() {
    QTest::addColumn<QString>("files");
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QList<quint64>>("counts");  // Inner, left, right and outer.
    const auto add = [](const char* files, const char* keys, const QList<quint64>& counts) {
      QTest::addRow("%s on %s", files, keys) << files << keys << counts;
    };
    add("northwind/customers.csv;northwind/orders.csv", "customerID", {830, 832, 830, 832});
    add("worldbank/population.csv;worldbank/gdp.csv", "Country Code;Year", {13979, 17195, 13979, 17195});
    add("ourairports/regions.csv;ourairports/countries.csv", "iso_country=code", {3987, 3987, 3987, 3987});
    add("ourairports/countries.csv;country-codes/country-codes.csv", "code=ISO3166-1-Alpha-2",
        {246, 249, 249, 252});
    add("ourairports/runways.csv;ourairports/airport-frequencies.csv", "airport_ref",
        {49403, 81840, 49851, 82288});
    add("vega/flights-airport.csv;nycflights13/airports.csv", "origin=faa", {5322, 5366, 6482, 6526});
    add("vega/airports.csv;nycflights13/airports.csv", "iata=faa", {1106, 3376, 1458, 3728});
    add("chinook/Employee.jsonl;chinook/Employee.jsonl", "ReportsTo=EmployeeId", {7, 8, 12, 13});
    add("northwind/orders.csv;northwind/order_details.csv;northwind/products.csv;northwind/"
        "categories.csv;northwind/customers.csv",
        "orderID;productID;categoryID;customerID", {2155});
    add("northwind/employee_territories.csv;northwind/territories.csv", "territoryID", {49});
    add("northwind/customers.csv;northwind/suppliers.csv", "region", {1206});
    add("northwind/json/orders.json;northwind/customers.csv", "customerID", {830});
    add("chinook/InvoiceLine.jsonl;chinook/Invoice.jsonl;chinook/Customer.jsonl;chinook/Track.jsonl;chinook/"
        "Album.jsonl;chinook/Artist.jsonl",
        "InvoiceId;CustomerId;TrackId;AlbumId;ArtistId", {2240});
    add("chinook/Employee.jsonl;chinook/Employee.jsonl", "ReportsTo", {17});
    add("worldbank/population.csv;worldbank/gdp.csv", "Country Code", {907735});
    add("nycflights13/weather.csv;nycflights13/weather.csv", "origin", {227331081});
  }

  void referenceJoins() {
    QFETCH(QString, files);
    QFETCH(QString, keys);
    QFETCH(QList<quint64>, counts);
    Engine engine;
    for (qsizetype kind = 0; kind < counts.size(); ++kind) {
      Request request{.folder = kData};
      const auto document =
          joinPipeline(engine, request, {split(files), split(keys), static_cast<JoinKind>(kind)});
      QVERIFY2(document.has_value(), document ? "" : document.error().message.c_str());
      request.document = *document;
      QCOMPARE(engine.countRows(request).value().rows.back().value_or(0), counts[kind]);
    }
  }

  // Every pair of tables in these sets that has a known link. Two pairs have two equally right keys.
  void suggestsTheRightKeyFirst() {
    const std::vector<std::array<const char*, 3>> pairs{
        {"northwind/orders.csv", "northwind/customers.csv", "customerID=customerID"},
        {"northwind/orders.csv", "northwind/order_details.csv", "orderID=orderID"},
        {"northwind/orders.csv", "northwind/employees.csv", "employeeID=employeeID"},
        {"northwind/orders.csv", "northwind/shippers.csv", "shipVia=shipperID"},
        {"northwind/order_details.csv", "northwind/products.csv", "productID=productID"},
        {"northwind/products.csv", "northwind/categories.csv", "categoryID=categoryID"},
        {"northwind/products.csv", "northwind/suppliers.csv", "supplierID=supplierID"},
        {"northwind/employee_territories.csv", "northwind/territories.csv", "territoryID=territoryID"},
        {"northwind/employee_territories.csv", "northwind/employees.csv", "employeeID=employeeID"},
        {"northwind/territories.csv", "northwind/regions.csv", "regionID=regionID"},
        {"worldbank/population.csv", "worldbank/gdp.csv", "Country Code=Country Code;Year=Year"},
        {"worldbank/population.csv", "country-codes/country-codes.csv", "Country Code=ISO3166-1-Alpha-3"},
        {"ourairports/regions.csv", "ourairports/countries.csv", "iso_country=code"},
        {"ourairports/countries.csv", "country-codes/country-codes.csv", "code=ISO3166-1-Alpha-2"},
        {"ourairports/runways.csv", "ourairports/airport-frequencies.csv",
         "airport_ref=airport_ref|airport_ident=airport_ident"},
        {"vega/flights-airport.csv", "nycflights13/airports.csv", "origin=faa"},
        {"vega/flights-airport.csv", "vega/airports.csv", "origin=iata|destination=iata"},
        {"vega/airports.csv", "nycflights13/airports.csv", "iata=faa"},
        {"nycflights13/weather.csv", "nycflights13/airports.csv", "origin=faa"},
        {"chinook/InvoiceLine.jsonl", "chinook/Invoice.jsonl", "InvoiceId=InvoiceId"},
        {"chinook/InvoiceLine.jsonl", "chinook/Track.jsonl", "TrackId=TrackId"},
        {"chinook/Invoice.jsonl", "chinook/Customer.jsonl", "CustomerId=CustomerId"},
        {"chinook/Customer.jsonl", "chinook/Employee.jsonl", "SupportRepId=EmployeeId"},
        {"chinook/Track.jsonl", "chinook/Album.jsonl", "AlbumId=AlbumId"},
        {"chinook/Track.jsonl", "chinook/Genre.jsonl", "GenreId=GenreId"},
        {"chinook/Track.jsonl", "chinook/MediaType.jsonl", "MediaTypeId=MediaTypeId"},
        {"chinook/Album.jsonl", "chinook/Artist.jsonl", "ArtistId=ArtistId"},
        {"chinook/PlaylistTrack.jsonl", "chinook/Playlist.jsonl", "PlaylistId=PlaylistId"},
        {"chinook/PlaylistTrack.jsonl", "chinook/Track.jsonl", "TrackId=TrackId"}};
    std::size_t right = 0;
    for (const auto& [a, b, key] : pairs) {
      Engine engine;
      Request request{.folder = kData};
      request.document = joinPipeline(engine, request, {{a, b}, {}}).value();
      const std::vector<KeySuggestion> keys = JoinAdvisor(engine).suggestKeys(request, 2).value().keys;
      QStringList first;
      for (const auto& [left, other] : keys.at(0).fields)
        first << QString::fromStdString(left).append('=').append(other);
      first.sort();
      if (QString(key).split('|').contains(first.join(';')))
        ++right;
      else
        qInfo() << a << b << "first suggestion:" << first << "clear:" << keys[0].isClearBest;
    }
    qInfo() << right << "of" << pairs.size();
    QCOMPARE_GE(10 * right, 9 * pairs.size());
  }

  void linksThreeTablesByATwoColumnKey() {
    Engine engine;
    Request request{.folder = kData};
    FileJoin join{split("worldbank/population.csv;worldbank/gdp.csv;country-codes/country-codes.csv")};
    join.keys = chooseKeys(engine, request, join).value();
    request.document = joinPipeline(engine, request, join).value();
    QCOMPARE(engine.countRows(request).value().rows.back().value(), 11'113U);
  }

  void revenueByCategory() {
    const Request request = requestFor(R"(
pipeline:
  transforms:
    - {type: ReadFromCsv, name: O, config: {path: northwind/orders.csv}}
    - {type: ReadFromCsv, name: D, config: {path: northwind/order_details.csv}}
    - {type: ReadFromCsv, name: P, config: {path: northwind/products.csv}}
    - {type: ReadFromCsv, name: C, config: {path: northwind/categories.csv}}
    - {type: ReadFromCsv, name: U, config: {path: northwind/customers.csv}}
    - type: Join
      name: Lines
      input: {o: O, d: D, p: P, c: C, u: U}
      config:
        equalities: [{o: orderID, d: orderID}, {d: productID, p: productID}, {p: categoryID, c: categoryID},
                     {o: customerID, u: customerID}]
        fields: {o: [orderID, freight], c: [categoryName], u: [companyName], d: [quantity, discount, unitPrice], p: []}
    - {type: MapToFields, name: Priced, input: Lines,
       config: {append: true, fields: {revenue: unitPrice * quantity * (1 - discount)}}}
    - {type: Combine, name: Totals, input: Priced,
       config: {group_by: categoryName, combine: {revenue: sum, freight: sum, lines: {value: orderID, fn: count}}}}
    - {type: Combine, name: Freight, input: O, config: {group_by: [], combine: {freight: sum}}}
)");
    const auto totals = rowsOf(request, "Totals");
    QCOMPARE(totals.size(), 8);
    QCOMPARE(cents(totals, "lines"), 2155'00);
    QCOMPARE(cents(totals, "revenue"), 1'265'793'04);
    QCOMPARE(cents(totals, "lines", "categoryName", "Beverages"), 404'00);
    QCOMPARE(cents(totals, "revenue", "categoryName", "Beverages"), 267'868'18);
    QCOMPARE(cents(totals, "lines", "categoryName", "Grains/Cereals"), 196'00);
    QCOMPARE(cents(totals, "revenue", "categoryName", "Grains/Cereals"), 95'744'59);
    QCOMPARE(cents(totals, "freight"), 207'306'10);
    QCOMPARE(cents(rowsOf(request, "Freight"), "freight"), 64'942'69);
  }

  void keysThatOnlyLookLikeNumbersOrNulls() {
    const Request request = requestFor(R"(
pipeline:
  transforms:
    - {type: ReadFromCsv, name: K, config: {path: bundestag/kerg.csv, skiprows: 8, names: {1: Nr, 5: eligible}}}
    - {type: ReadFromCsv, name: W, config: {path: bundestag/btw25_wahlkreisnamen_utf8.csv}}
    - {type: Join, name: Seats, input: {k: K, w: W}, config: {equalities: [{k: Nr, w: WKR_NR}]}}
    - {type: Combine, name: States, input: Seats,
       config: {group_by: LAND_NAME, combine: {eligible: sum, seats: {value: Nr, fn: count}}}}
    - {type: ReadFromCsv, name: R, config: {path: ourairports/regions.csv}}
    - {type: ReadFromCsv, name: C, config: {path: ourairports/countries.csv}}
    - {type: Join, name: Regions, input: {r: R, c: C},
       config: {equalities: [{r: iso_country, c: code}], fields: {r: {region: name}, c: {country: name, continent: continent}}}}
    - {type: Combine, name: Continents, input: Regions,
       config: {group_by: continent, combine: {regions: {value: region, fn: count}}}}
)");
    QCOMPARE(Engine().check(request).value().diagnostics.size(), 0U);
    QCOMPARE(rowsOf(request, "K").size(), 299 + 17);
    QCOMPARE(rowsOf(request, "Seats").size(), 299);
    const auto states = rowsOf(request, "States");
    QCOMPARE(states.size(), 16);
    QCOMPARE(cents(states, "eligible"), 60'510'631'00);
    QCOMPARE(cents(rowsOf(request, "K"), "eligible", "Nr", "99"), 60'510'631'00);
    QCOMPARE(cents(states, "seats", "LAND_NAME", "Bayern"), 47'00);
    QCOMPARE(cents(states, "eligible", "LAND_NAME", "Bayern"), 9'481'659'00);
    const auto continents = rowsOf(request, "Continents");
    QCOMPARE(cents(continents, "regions"), 3987'00);
    QCOMPARE(cents(continents, "regions", "continent", "NA"), 440'00);
  }

  void bestSellingArtists() {
    const Request request = requestFor(R"(
pipeline:
  transforms:
    - {type: ReadFromJson, name: L, config: {path: chinook/InvoiceLine.jsonl}}
    - {type: ReadFromJson, name: I, config: {path: chinook/Invoice.jsonl}}
    - {type: ReadFromJson, name: C, config: {path: chinook/Customer.jsonl}}
    - {type: ReadFromJson, name: T, config: {path: chinook/Track.jsonl}}
    - {type: ReadFromJson, name: B, config: {path: chinook/Album.jsonl}}
    - {type: ReadFromJson, name: A, config: {path: chinook/Artist.jsonl}}
    - type: Join
      name: Sales
      input: {l: L, i: I, c: C, t: T, b: B, a: A}
      config:
        equalities: [{l: InvoiceId, i: InvoiceId}, {i: CustomerId, c: CustomerId}, {l: TrackId, t: TrackId},
                     {t: AlbumId, b: AlbumId}, {b: ArtistId, a: ArtistId}]
        fields: {a: {artist: Name}, t: {track: Name}, c: [Country], l: [Quantity, UnitPrice], i: [], b: []}
    - {type: Combine, name: Artists, input: Sales,
       config: {group_by: artist, combine: {total: {value: UnitPrice * Quantity, fn: sum}}}}
    - {type: Combine, name: Countries, input: Sales,
       config: {group_by: Country, combine: {total: {value: UnitPrice * Quantity, fn: sum}}}}
    - {type: Join, name: Tracks, input: {t: T, l: L}, config: {type: left, equalities: TrackId}}
    - {type: Filter, name: Unsold, input: Tracks, config: {keep: InvoiceLineId is None}}
)");
    QCOMPARE(rowsOf(request, "Sales").size(), 2240);
    const auto artists = rowsOf(request, "Artists");
    QCOMPARE(artists.size(), 165);
    QCOMPARE(cents(artists, "total"), 2328'60);
    QCOMPARE(cents(artists, "total", "artist", "Iron Maiden"), 138'60);
    QCOMPARE(cents(artists, "total", "artist", "U2"), 105'93);
    QCOMPARE(cents(artists, "total", "artist", "Metallica"), 90'09);
    QCOMPARE(cents(rowsOf(request, "Countries"), "total", "Country", "USA"), 523'06);
    QCOMPARE(rowsOf(request, "Tracks").size(), 3759);
    QCOMPARE(rowsOf(request, "Unsold").size(), 1519);
  }
};

QTEST_APPLESS_MAIN(PublicDataTest)
#include "public_data_test.moc"

tenon_layer(excel
  SOURCES cell_range.cpp excel_reader.cpp excel_writer.cpp number_format.cpp serial_dates.cpp sheet.cpp sheet_cache.cpp sheet_columns.cpp
          sheet_parser.cpp sheet_xml.cpp table_finder.cpp workbook.cpp xml_parser.cpp xml_text.cpp zip_reader.cpp zip_writer.cpp
  PUBLIC tenon_io
  PRIVATE PkgConfig::libzip EXPAT::EXPAT ICU::uc)

# What Tenon says of the transforms in transforms.yaml. Written by hand.

# Title, summary, then words that people search for.
transforms:
  AnomalyDetection: [Detect anomalies, Scores how unusual each row is., ml, outlier]
  DicomSearch: [Search DICOM, Looks up medical images for each row., healthcare, imaging]
  Enrichment: [Enrich, Adds fields to each row from a lookup in a service., lookup, bigtable, feature store]
  IcebergAddFiles: [Add files to Iceberg, Makes existing data files part of an Iceberg table., lakehouse, register]
  MLTransform: [Prepare for ML, Turns fields into features or embeddings., machine learning, embedding, scale]
  MatchAll: [Match files, Lists the files that the pattern in each row matches., glob, wildcard]
  PyTransform: [Python transform, Applies a Beam transform that is written in Python., custom, code, ptransform]
  RunInference: [Run a model, Adds a model's prediction to each row., ml, machine learning, inference, predict]
  Sql: [SQL, Runs an SQL query over its inputs., query, select, calcite]

  ReadFromBigQuery: [Read BigQuery, Reads a BigQuery table or the result of a query., google, gcp, warehouse]
  ReadFromBigTable: [Read Bigtable, Reads a Bigtable table., google, gcp, nosql]
  ReadFromBigtableCDC: [Read Bigtable changes, Follows the changes to a Bigtable table., google, gcp, cdc]
  ReadFromDebezium: [Read Debezium changes, Follows the changes to a database table through Debezium., cdc]
  ReadFromDelta: [Read Delta Lake, Reads one version of a Delta Lake table., lakehouse, databricks]
  ReadFromDeltaCDC: [Read Delta Lake changes, Reads what changed between versions of a Delta Lake table., lakehouse, cdc]
  ReadFromFirestore: [Read Firestore, Reads the documents of a Firestore collection., google, gcp, nosql]
  ReadFromIbmMQ: [Read IBM MQ, Receives messages from IBM MQ., queue, stream]
  ReadFromIceberg: [Read Iceberg, Reads an Iceberg table., lakehouse]
  ReadFromIcebergCDC: [Read Iceberg changes, Reads what changed between snapshots of an Iceberg table., lakehouse, cdc]
  ReadFromJdbc: [Read JDBC, Reads a table or a query's result from any database with a JDBC driver., sql]
  ReadFromJms: [Read JMS, Receives messages from a JMS broker., queue, stream, activemq]
  ReadFromKafka: [Read Kafka, Receives the messages of a Kafka topic., queue, stream]
  ReadFromKinesis: [Read Kinesis, Receives the records of a Kinesis stream., amazon, aws]
  ReadFromMongoDB: [Read MongoDB, Reads the documents of a MongoDB collection., database, nosql]
  ReadFromMySql: [Read MySQL, Reads a table or a query's result from MySQL., database, jdbc, mariadb]
  ReadFromOracle: [Read Oracle, Reads a table or a query's result from Oracle., database, jdbc, sql]
  ReadFromPostgres: [Read PostgreSQL, Reads a table or a query's result from PostgreSQL., database, jdbc]
  ReadFromPubSub: [Read Pub/Sub, Receives messages from Pub/Sub., google, gcp, pubsub, queue, stream]
  ReadFromSnowflake: [Read Snowflake, Reads a table or a query's result from Snowflake., warehouse, sql]
  ReadFromSpanner: [Read Spanner, Reads a table or a query's result from Spanner., google, gcp, database, sql]
  ReadFromSpannerCDC: [Read Spanner changes, Follows the changes to a Spanner table., google, gcp, cdc]
  ReadFromSqlServer: [Read SQL Server, Reads a table or a query's result from SQL Server., database, jdbc, mssql]
  ReadFromTFRecord: [Read TFRecord, Reads the records of TFRecord files as bytes., tensorflow, ml]

  WriteToBigQuery: [Write BigQuery, Writes the rows to a BigQuery table., google, gcp, warehouse]
  WriteToBigQueryCDC: [Write BigQuery changes, Updates and deletes the rows of a BigQuery table by key., google, gcp, cdc, upsert]
  WriteToBigTable: [Write Bigtable, Applies each row as a change to a Bigtable table., google, gcp, nosql]
  WriteToDatadog: [Write Datadog, Sends the rows to Datadog as logs., monitoring]
  WriteToFirestore: [Write Firestore, Stores the rows as documents in Firestore., google, gcp, nosql]
  WriteToIbmMQ: [Write IBM MQ, Sends the rows to IBM MQ as messages., queue, stream]
  WriteToIceberg: [Write Iceberg, Writes the rows to an Iceberg table., lakehouse]
  WriteToJdbc: [Write JDBC, Writes the rows to any database with a JDBC driver., sql, insert]
  WriteToJms: [Write JMS, Sends the rows to a JMS broker as messages., queue, stream, activemq]
  WriteToKafka: [Write Kafka, Sends the rows to a Kafka topic., queue, stream]
  WriteToKinesis: [Write Kinesis, Sends the rows to a Kinesis stream., amazon, aws]
  WriteToMongoDB: [Write MongoDB, Stores the rows as documents in MongoDB., database, nosql]
  WriteToMySql: [Write MySQL, Writes the rows to a MySQL table., database, jdbc, mariadb, insert]
  WriteToOracle: [Write Oracle, Writes the rows to an Oracle table., database, jdbc, sql, insert]
  WriteToPostgres: [Write PostgreSQL, Writes the rows to a PostgreSQL table., database, jdbc, insert]
  WriteToPubSub: [Write Pub/Sub, Sends the rows to a Pub/Sub topic., google, gcp, pubsub, queue, stream]
  WriteToSnowflake: [Write Snowflake, Writes the rows to a Snowflake table., warehouse, sql]
  WriteToSpanner: [Write Spanner, Writes the rows to a Spanner table., google, gcp, database, sql]
  WriteToSplunk: [Write Splunk, Sends the rows to Splunk as events., monitoring, logs]
  WriteToSqlServer: [Write SQL Server, Writes the rows to an SQL Server table., database, jdbc, mssql, insert]
  WriteToTFRecord: [Write TFRecord, Writes a field of bytes to TFRecord files., tensorflow, ml]

# The help of options that take text, which Beam's Python does not say of those that Java provides.
text_options:
  api_key: &secret "A secret. Write a variable here, to keep it out of the file."
  aws_access_key: *secret
  aws_secret_key: *secret
  oauth_token: *secret
  password: *secret
  private_key: *secret
  private_key_passphrase: *secret
  token: *secret
  bootstrap_servers: The brokers to ask first, as host:port, with commas between them.
  catalog_name: The catalog that holds the table.
  change_stream: The name of the change stream.
  collection: The collection of documents.
  constructor: The transform's full name in Python.
  create_disposition: Whether to make the table if it is missing.
  database: The database's name.
  driver_class_name: The Java class of the JDBC driver.
  driver_jars: The driver's jar files, with commas between them.
  enrichment_handler: The kind of service to look rows up in.
  format: How each message is encoded, such as JSON, AVRO or RAW.
  host: The server's name or address.
  instance: The instance's ID.
  partition_column: A numeric column by which to split the reading.
  project: The Google Cloud project's ID.
  query: A statement in SQL.
  queue: The queue's name.
  region: The AWS region.
  row_restriction: A condition in SQL that the rows must meet.
  server_name: The server's full name.
  stream_name: The stream's name.
  subscription: As in projects/PROJECT/subscriptions/NAME.
  table: The table's name, in the form that the service uses.
  topic: The topic's name, in the form that the service uses.
  uri: The address to connect to.
  url: The address to connect to.
  username: The account to sign in with.
  write_disposition: What to do about the rows that the table already has.

other_options:
  args: A list of arguments for the constructor.
  batch_size: How many rows to send at once.
  catalog_properties: A map of the catalog's settings, such as its type and warehouse.
  drop: A list of fields to leave out.
  error_handling: "As in {output: failed}, to send the rows that fail to an output of that name."
  fields: A list of the fields to read.
  handler_config: A map of that service's settings.
  keep: A list of the only fields to keep.
  kwargs: A map of named arguments for the constructor.
  model_handler: The model's 'type' and 'config'.
  schema: The fields of the data, or for a database the schema that holds the table.
  transforms: A list of steps, each with 'type' and 'config'.
  triggering_frequency_seconds: How often a stream's rows are committed.

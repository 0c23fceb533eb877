# Written by list_transforms.py from Beam 2.79.0. Do not edit.
AnomalyDetection:
  detector: {required: true}
AssertEqual:
  elements: {required: true}
AssignTimestamps:
  timestamp: {required: true}
  language: {kind: "text"}
  error_handling: {}
Combine:
  group_by: {required: true}
  combine: {required: true}
  language: {kind: "text"}
Create:
  elements: {required: true}
  reshuffle: {kind: "flag", default: true}
DicomSearch:
  buffer_size: {kind: "number", default: 8}
  max_workers: {kind: "number", default: 5}
  error_handling: {}
Enrichment:
  enrichment_handler: {kind: "text", required: true}
  handler_config: {required: true}
  timeout: {kind: "number", default: 30}
Explode:
  fields: {}
  cross_product: {kind: "flag"}
  error_handling: {}
ExtractWindowingInfo:
  fields: {}
Filter:
  keep: {}
  language: {kind: "text"}
  error_handling: {}
Flatten: {}
IcebergAddFiles:
  table: {}
  path_pattern: {}
  catalog_properties: {}
  config_properties: {}
  triggering_frequency_seconds: {}
  manifest_file_size: {}
  location_prefix: {}
  partition_fields: {}
  table_properties: {}
  sort_fields: {}
  schema_evolution_options: {}
  required_columns: {}
  incompatible_schema_handling: {}
  unverifiable_file_handling: {}
  dry_run: {}
  error_handling: {}
Join: {}
LogForTesting:
  level: {kind: "text", default: "INFO"}
  prefix: {kind: "text", default: ""}
  error_handling: {}
MLTransform:
  write_artifact_location: {kind: "text"}
  read_artifact_location: {kind: "text"}
  transforms: {}
MapToFields:
  fields: {}
  append: {kind: "flag", default: false}
  drop: {}
  language: {kind: "text"}
  dependencies: {}
  error_handling: {}
MatchAll:
  file_pattern: {kind: "text"}
  empty_match_treatment: {kind: "text", default: "ALLOW"}
Partition:
  by: {required: true}
  outputs: {required: true}
  unknown_output: {kind: "text"}
  error_handling: {}
  language: {kind: "text", default: "generic"}
PyTransform:
  constructor: {kind: "text", required: true}
  args: {}
  kwargs: {}
ReadFromAvro:
  path: {alias: "file_pattern"}
ReadFromBigQuery:
  query: {kind: "text"}
  table: {kind: "text", alias: "table_spec"}
  fields: {alias: "selected_fields"}
  row_restriction: {kind: "text"}
  schema: {}
ReadFromBigTable:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  table: {alias: "table_id"}
  flatten: {}
ReadFromBigtableCDC:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  table: {alias: "table_id"}
  app_profile: {alias: "app_profile_id"}
  start_at: {alias: "start_at_timestamp"}
  change_stream: {alias: "change_stream_name"}
  existing_pipeline_options: {}
  metadata_table_project: {alias: "metadata_table_project_id"}
  metadata_table_instance: {alias: "metadata_table_instance_id"}
  metadata_table: {alias: "metadata_table_table_id"}
  metadata_table_app_profile: {alias: "metadata_table_app_profile_id"}
  create_or_update_metadata_table: {}
  flatten: {}
ReadFromCsv:
  path: {}
  delimiter: {alias: "sep"}
  comment: {}
  filename_column: {}
ReadFromDebezium:
  connector: {alias: "database"}
  username: {}
  password: {}
  host: {}
  port: {}
  table: {}
  connection_properties: {alias: "debezium_connection_properties"}
  max_number_of_records: {}
  max_time_to_run: {}
ReadFromDelta:
  table: {kind: "text", required: true}
  version: {kind: "number"}
  timestamp: {kind: "text"}
  hadoop_config: {}
ReadFromDeltaCDC:
  table: {kind: "text", required: true}
  start_version: {kind: "number"}
  start_timestamp: {kind: "text"}
  end_version: {kind: "number"}
  end_timestamp: {kind: "text"}
  include_metadata_columns: {}
  hadoop_config: {}
ReadFromFirestore:
  project: {alias: "project_id"}
  database: {alias: "database_id"}
  collection: {alias: "collection_id"}
  schema: {}
  error_handling: {}
ReadFromIbmMQ:
  connection_configuration: {}
  queue: {}
  topic: {}
  max_num_records: {}
  max_read_time_seconds: {}
  close_timeout_seconds: {}
  acknowledge_mode: {}
  individual_acknowledge_mode_code: {}
ReadFromIceberg:
  table: {kind: "text", required: true}
  filter: {kind: "text"}
  keep: {}
  drop: {}
  catalog_name: {kind: "text"}
  catalog_properties: {}
  config_properties: {}
ReadFromIcebergCDC:
  table: {}
  catalog_name: {}
  catalog_properties: {}
  config_properties: {}
  drop: {}
  filter: {}
  from_snapshot: {}
  from_timestamp: {}
  include_metadata_columns: {}
  keep: {}
  poll_interval_seconds: {}
  starting_strategy: {}
  streaming: {}
  to_snapshot: {}
  to_timestamp: {}
ReadFromJdbc:
  url: {alias: "jdbc_url"}
  connection_init_sql: {}
  connection_properties: {}
  disable_auto_commit: {}
  driver_class_name: {}
  driver_jars: {}
  fetch_size: {}
  output_parallelization: {}
  password: {}
  query: {alias: "read_query"}
  table: {alias: "location"}
  partition_column: {}
  num_partitions: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
ReadFromJms:
  connection_configuration: {}
  queue: {}
  topic: {}
  max_num_records: {}
  max_read_time_seconds: {}
  close_timeout_seconds: {}
  acknowledge_mode: {}
  individual_acknowledge_mode_code: {}
ReadFromJson:
  path: {}
ReadFromKafka:
  schema: {}
  consumer_config: {alias: "consumer_config_updates"}
  format: {}
  topic: {}
  bootstrap_servers: {}
  confluent_schema_registry_url: {}
  confluent_schema_registry_subject: {}
  auto_offset_reset_config: {}
  error_handling: {}
  file_descriptor_path: {}
  message_name: {}
  max_read_time_seconds: {}
  with_gcp_adc: {}
  num_partitions: {}
  redistributed: {}
  allow_duplicates: {}
  redistribute_num_keys: {}
  offset_deduplication: {}
  redistribute_by_record_key: {}
ReadFromKinesis:
  stream_name: {}
  aws_access_key: {}
  aws_secret_key: {}
  region: {}
  service_endpoint: {}
  verify_certificate: {}
  max_num_records: {}
  max_read_time: {}
  initial_position_in_stream: {}
  initial_timestamp_in_stream: {}
  request_records_limit: {}
  up_to_date_threshold: {}
  max_capacity_per_shard: {}
  watermark_policy: {}
  watermark_idle_duration_threshold: {}
  rate_limit: {}
ReadFromMongoDB:
  database: {kind: "text"}
  collection: {kind: "text"}
  schema: {}
  uri: {kind: "text"}
  filter: {}
  error_handling: {}
ReadFromMySql:
  url: {alias: "jdbc_url"}
  connection_init_sql: {}
  connection_properties: {}
  disable_auto_commit: {}
  driver_class_name: {}
  driver_jars: {}
  fetch_size: {}
  output_parallelization: {}
  password: {}
  query: {alias: "read_query"}
  table: {alias: "location"}
  partition_column: {}
  num_partitions: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
ReadFromOracle:
  url: {alias: "jdbc_url"}
  connection_init_sql: {}
  connection_properties: {}
  disable_auto_commit: {}
  driver_class_name: {}
  driver_jars: {}
  fetch_size: {}
  output_parallelization: {}
  password: {}
  query: {alias: "read_query"}
  table: {alias: "location"}
  partition_column: {}
  num_partitions: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
ReadFromParquet:
  path: {alias: "file_pattern"}
ReadFromPostgres:
  url: {alias: "jdbc_url"}
  connection_init_sql: {}
  connection_properties: {}
  disable_auto_commit: {}
  driver_class_name: {}
  driver_jars: {}
  fetch_size: {}
  output_parallelization: {}
  password: {}
  query: {alias: "read_query"}
  table: {alias: "location"}
  partition_column: {}
  num_partitions: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
ReadFromPubSub:
  topic: {kind: "text"}
  subscription: {kind: "text"}
  format: {kind: "text", required: true}
  schema: {}
  attributes: {}
  attributes_map: {kind: "text"}
  id_attribute: {kind: "text"}
  timestamp_attribute: {kind: "text"}
  publish_time_field: {kind: "text"}
  error_handling: {}
ReadFromSnowflake:
  server_name: {}
  username: {}
  password: {}
  oauth_token: {}
  private_key: {}
  private_key_passphrase: {}
  database: {}
  snowflake_schema: {}
  warehouse: {}
  role: {}
  table: {}
  query: {}
  staging_bucket_name: {}
  storage_integration_name: {}
  schema: {}
  quotation_mark: {}
ReadFromSpanner:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  database: {alias: "database_id"}
  table: {alias: "table_id"}
  query: {}
  columns: {}
  index: {}
  batching: {}
  error_handling: {}
ReadFromSpannerCDC:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  database: {alias: "database_id"}
  table: {}
  change_stream: {alias: "change_stream_name"}
  start_at: {alias: "start_at_timestamp"}
  end_at: {alias: "end_at_timestamp"}
ReadFromSqlServer:
  url: {alias: "jdbc_url"}
  connection_init_sql: {}
  connection_properties: {}
  disable_auto_commit: {}
  driver_class_name: {}
  driver_jars: {}
  fetch_size: {}
  output_parallelization: {}
  password: {}
  query: {alias: "read_query"}
  table: {alias: "location"}
  partition_column: {}
  num_partitions: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
ReadFromTFRecord:
  file_pattern: {kind: "text"}
  coder: {}
  compression_type: {kind: "text", default: "AUTO", alias: "compression"}
  validate: {kind: "flag", default: true}
ReadFromText:
  path: {kind: "text", required: true}
Reshuffle:
  num_buckets: {kind: "number"}
RunInference:
  model_handler: {required: true}
  inference_tag: {kind: "text", default: "inference"}
  inference_args: {}
Sql:
  query: {kind: "text", required: true}
  dialect: {kind: "text"}
  ddl: {kind: "text"}
StripErrorMetadata: {}
ValidateWithSchema:
  schema: {required: true}
  error_handling: {}
WindowInto:
  windowing: {required: true}
WriteToAvro:
  path: {alias: "file_path_prefix"}
WriteToBigQuery:
  table: {}
  create_disposition: {}
  write_disposition: {}
  error_handling: {}
  num_streams: {}
  use_cdc_writes: {}
  primary_key: {}
WriteToBigQueryCDC:
  table: {}
  primary_key: {}
  create_disposition: {}
  write_disposition: {}
  error_handling: {}
  num_streams: {}
  use_at_least_once_semantics: {}
  triggering_frequency_seconds: {}
  auto_sharding: {}
WriteToBigTable:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  table: {alias: "table_id"}
WriteToCsv:
  path: {}
  delimiter: {alias: "sep"}
WriteToDatadog:
  url: {}
  api_key: {}
  min_batch_count: {}
  batch_count: {}
  max_buffer_size: {}
  parallelism: {}
  error_handling: {}
WriteToFirestore:
  project: {alias: "project_id"}
  database: {alias: "database_id"}
  collection: {alias: "collection_id"}
  document_id_field: {}
  error_handling: {}
WriteToIbmMQ:
  connection_configuration: {}
  queue: {}
  topic: {}
WriteToIceberg:
  table: {kind: "text", required: true}
  catalog_name: {kind: "text"}
  catalog_properties: {}
  config_properties: {}
  partition_fields: {}
  table_properties: {}
  triggering_frequency_seconds: {kind: "number"}
  keep: {}
  drop: {}
  only: {kind: "text"}
  distribution_mode: {kind: "text"}
  autosharding: {kind: "flag"}
  mode: {kind: "text"}
  sequence_number_column: {kind: "text"}
  change_type_column: {kind: "text"}
  change_type_map: {}
  upsert: {kind: "flag"}
  equality_columns: {}
  num_shards: {kind: "number"}
  shards_per_partition: {kind: "number"}
  allowed_lateness_seconds: {kind: "number"}
  sink_id: {kind: "text"}
  token_heartbeat_seconds: {kind: "number"}
  snapshot_properties: {}
  error_handling: {}
  sorter_memory_mb: {kind: "number"}
WriteToJdbc:
  url: {alias: "jdbc_url"}
  auto_sharding: {alias: "autosharding"}
  connection_init_sql: {}
  connection_properties: {}
  driver_class_name: {}
  driver_jars: {}
  password: {}
  table: {alias: "location"}
  batch_size: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
  query: {alias: "write_statement"}
WriteToJms:
  connection_configuration: {}
  queue: {}
  topic: {}
WriteToJson:
  path: {}
WriteToKafka:
  format: {}
  topic: {}
  bootstrap_servers: {}
  producer_config_updates: {}
  error_handling: {}
  file_descriptor_path: {}
  message_name: {}
  schema: {}
  with_gcp_adc: {}
WriteToKinesis:
  stream_name: {}
  aws_access_key: {}
  aws_secret_key: {}
  region: {}
  partition_key: {}
  service_endpoint: {}
  verify_certificate: {}
  aggregation_enabled: {}
  aggregation_max_bytes: {}
  aggregation_max_buffered_time: {}
  aggregation_shard_refresh_interval: {}
WriteToMongoDB:
  database: {kind: "text"}
  collection: {kind: "text"}
  uri: {kind: "text"}
  batch_size: {kind: "number", default: 1024}
  error_handling: {}
WriteToMySql:
  url: {alias: "jdbc_url"}
  auto_sharding: {alias: "autosharding"}
  connection_init_sql: {}
  connection_properties: {}
  driver_class_name: {}
  driver_jars: {}
  password: {}
  table: {alias: "location"}
  batch_size: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
  query: {alias: "write_statement"}
WriteToOracle:
  url: {alias: "jdbc_url"}
  auto_sharding: {alias: "autosharding"}
  connection_init_sql: {}
  connection_properties: {}
  driver_class_name: {}
  driver_jars: {}
  password: {}
  table: {alias: "location"}
  batch_size: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
  query: {alias: "write_statement"}
WriteToParquet:
  path: {alias: "file_path_prefix"}
WriteToPostgres:
  url: {alias: "jdbc_url"}
  auto_sharding: {alias: "autosharding"}
  connection_init_sql: {}
  connection_properties: {}
  driver_class_name: {}
  driver_jars: {}
  password: {}
  table: {alias: "location"}
  batch_size: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
  query: {alias: "write_statement"}
WriteToPubSub:
  topic: {kind: "text", required: true}
  format: {kind: "text", required: true}
  schema: {}
  attributes: {}
  attributes_map: {kind: "text"}
  id_attribute: {kind: "text"}
  timestamp_attribute: {kind: "text"}
  error_handling: {}
WriteToSnowflake:
  server_name: {}
  username: {}
  password: {}
  oauth_token: {}
  private_key: {}
  private_key_passphrase: {}
  database: {}
  schema: {}
  warehouse: {}
  role: {}
  table: {}
  snow_pipe: {}
  staging_bucket_name: {}
  storage_integration_name: {}
  create_disposition: {}
  write_disposition: {}
  quotation_mark: {}
  flush_row_limit: {}
  flush_time_limit_millis: {}
  shards_number: {}
  debug_mode: {}
WriteToSpanner:
  project: {alias: "project_id"}
  instance: {alias: "instance_id"}
  database: {alias: "database_id"}
  table: {alias: "table_id"}
  error_handling: {}
  emit_write_results: {}
  priority: {}
  max_commit_delay_millis: {}
  transaction_tag: {}
  exclude_txn_from_change_streams: {}
WriteToSplunk:
  url: {}
  token: {}
  batch_count: {}
  parallelism: {}
  disable_certificate_validation: {}
  root_ca_certificate_path: {}
  enable_batch_logs: {}
  enable_gzip_http_compression: {}
  error_handling: {}
WriteToSqlServer:
  url: {alias: "jdbc_url"}
  auto_sharding: {alias: "autosharding"}
  connection_init_sql: {}
  connection_properties: {}
  driver_class_name: {}
  driver_jars: {}
  password: {}
  table: {alias: "location"}
  batch_size: {}
  secret_manager: {}
  type: {alias: "jdbc_type"}
  username: {}
  query: {alias: "write_statement"}
WriteToTFRecord:
  file_path_prefix: {kind: "text", alias: "output_prefix"}
  coder: {}
  file_name_suffix: {kind: "text", default: "", alias: "filename_suffix"}
  num_shards: {kind: "number", default: 0}
  shard_name_template: {kind: "text", alias: "shard_template"}
  compression_type: {kind: "text", default: "AUTO", alias: "compression"}
WriteToText:
  path: {kind: "text", required: true}

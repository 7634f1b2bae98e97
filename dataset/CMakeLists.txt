layoutenv_library(starts SOURCES starts.cc PUBLIC layoutenv_layout)

find_library(CSV_LIBRARY csv REQUIRED)

layoutenv_library(reader
  SOURCES
    dataset.cc
    formats/coco.cc
    formats/csv_rows.cc
    formats/draft_converter.cc
    formats/json_document.cc
    formats/json_file.cc
    formats/layoutenv.cc
    formats/loose_fields.cc
    formats/own_keys.cc
    formats/picture_files.cc
    formats/pku.cc
    formats/qualifiers.cc
    formats/rico.cc
    formats/text_file.cc
    media_folders.cc
    read_report.cc
    reader.cc
    record.cc
    splits.cc
  PUBLIC layoutenv_layout
  PRIVATE layoutenv_codec "${CSV_LIBRARY}")
set_target_properties(layoutenv_reader PROPERTIES UNITY_BUILD_BATCH_SIZE 24)

layoutenv_library(dataset
  SOURCES
    catalog.cc
    dataset_writer.cc
    measurement.cc
    priors.cc
    published_metrics.cc
    record_media.cc
    saliency.cc
    saliency/level_tiles.cc
    saliency/npy.cc
    saliency/robust_background.cc
    saliency/superpixels.cc
    saliency/tiles.cc
    survey.cc
  PUBLIC layoutenv_image layoutenv_reader
  PRIVATE layoutenv_codec layoutenv_generator)
set_target_properties(layoutenv_dataset PROPERTIES UNITY_BUILD_BATCH_SIZE 16)

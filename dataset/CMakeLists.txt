find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(Pptx REQUIRED IMPORTED_TARGET GLOBAL libzip pugixml)

layoutenv_library(reader
  SOURCES dataset.cc formats/*.cc formats/pptx/*.cc media_folders.cc read_report.cc reader.cc
          record.cc splits.cc
  PUBLIC layoutenv_engine
  PRIVATE layoutenv_codec "${CSV_LIBRARY}" PkgConfig::Pptx)
set_target_properties(layoutenv_reader PROPERTIES UNITY_BUILD_BATCH_SIZE 32)

layoutenv_library(dataset
  SOURCES catalog.cc dataset_writer.cc episode_artwork.cc measurement.cc media_cache.cc priors.cc
          published_metrics.cc record_media.cc saliency.cc saliency/*.cc survey.cc
  PUBLIC layoutenv_render layoutenv_reader
  PRIVATE layoutenv_codec layoutenv_generator)
set_target_properties(layoutenv_dataset PROPERTIES UNITY_BUILD_BATCH_SIZE 16)

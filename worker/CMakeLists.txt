layoutenv_library(worker
  SOURCES
    episodes.cc
    packed.cc
    packed_elements.cc
    painter.cc
    process.cc
    request_hash.cc
    service.cc
    session.cc
    stage.cc
  PUBLIC layoutenv_dataset layoutenv_playback
  PRIVATE layoutenv_generator layoutenv_image layoutenv_starts)
set_target_properties(layoutenv_worker PROPERTIES UNITY_BUILD_BATCH_SIZE 4)

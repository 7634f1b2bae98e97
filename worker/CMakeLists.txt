layoutenv_library(worker
  SOURCES
    cache_budget.cc
    episode_builder.cc
    episodes.cc
    packed.cc
    packed_elements.cc
    painter.cc
    picture_checks.cc
    process.cc
    request_hash.cc
    saliency_maps.cc
    scratch_file.cc
    service.cc
    session.cc
  PUBLIC layoutenv_dataset layoutenv_playback
  PRIVATE layoutenv_generator layoutenv_image layoutenv_starts)
set_target_properties(layoutenv_worker PROPERTIES UNITY_BUILD_BATCH_SIZE 4)

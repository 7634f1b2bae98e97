layoutenv_library(generator
  SOURCES
    backdrop.cc motifs.cc backdrop_saliency.cc board.cc generator.cc lettering.cc listings.cc page.cc parts.cc posters.cc
    recipe.cc screens.cc wording.cc
  PUBLIC layoutenv_image layoutenv_layout)

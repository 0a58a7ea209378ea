"""Ships that fly over a Life board, for any team."""

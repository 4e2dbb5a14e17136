"""Norwegian and English. The source is English; the .po files in nb/ translate it."""

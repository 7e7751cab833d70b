"""Paperwork for the whole day: printing, reports, exports, copying and erasing."""

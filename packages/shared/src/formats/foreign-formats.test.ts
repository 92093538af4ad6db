import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readFile } from './files';

const bytesOf = (text: string) => Buffer.from(text, 'latin1');

test.each([
  ['download', 'RIFF\0\0\0\0WEBPVP8L', /WebP.*dwebp/],
  ['download', 'LASF\0\0', /LAS or LAZ.*pdal/],
  ['download', 'CDF\x01', /NetCDF.*gdal_translate/],
  ['a.nc', '\x89HDF\r\n', /NetCDF-4.*gdal_translate/],
  ['download', 'EHFA_HEADER_TAG', /Imagine.*gdal_translate/],
  ['download', '\0\0\0\x0cjP  \r\n', /JPEG 2000/],
  ['a.BIL', '\0\x01\0\x02', /BIL.*\.hdr/],
  ['a.dem', 'QUAD 1 2 3\n4 5 6\n7 8 9\n', /USGS DEM/],
  ['a.grd', 'DSAA\n3 3\n0 2\n0 2\n1 9\n1 2 3\n4 5 6\n7 8 9', /Surfer/],
  ['a.tif', '<!DOCTYPE html><title>Log in</title>', /web page.*login/],
  ['download', '# A wedge\nv 0 0 0\nv 8 0 0\nv 0 8 0\nf 1 2 3\n', /OBJ mesh.*\.vox/],
  ['a.txt', 'ply\nformat ascii 1.0\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0', /PLY/],
  ['a.stl', '\0'.repeat(84), /STL mesh/],
  ['a.glb', 'glTF\x02\0\0\0', /glTF mesh.*\.spillway/],
  ['a.qb', '\x01\x01\0\0', /Qubicle.*vengi/],
  ['download', '7z\xbc\xaf\x27\x1c', /7z archive. Unpack/],
])('%s beginning %j is named, with the way to convert it', async (name, start, advice) => {
  await expect(readFile(name, bytesOf(start))).rejects.toThrow(advice);
});

test.each([
  ['download', gzipSync(bytesOf('\x0a\0\x09Schematic\x03')), /^download: This is a Minecraft schematic/],
  ['a.litematic', gzipSync(bytesOf('\x0a\0\0')), /Litematica/],
  ['a.kmz', zipSync({ 'doc.kml': bytesOf('<kml>') }), /^a.kmz: This is a KML/],
  ['a.xlsx', zipSync({ 'sheet.xml': bytesOf('<a/>') }), /spreadsheet. Save it as CSV/],
])('%s, which is packed inside, is not called an archive', async (name, bytes, advice) => {
  await expect(readFile(name, bytes)).rejects.toThrow(advice);
});

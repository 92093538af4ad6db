/** Well-known formats that Spillway does not read. Each is refused by its name, with the way to convert it. */
import { strFromU8 } from 'fflate';
import { extensionOf, type InputFile } from './input-file';

const TRANSLATE = 'Convert it to a GeoTIFF, in QGIS or with: gdal_translate FILE ground.tif';
const SUBDATASET = `${TRANSLATE} (if it holds several grids, gdalinfo FILE gives the name to put for FILE)`;
const POINTS =
  'Make a grid of its ground, in QGIS or with: pdal translate FILE ground.tif --writers.gdal.resolution=1 --writers.gdal.output_type=min';
const VECTORS =
  'It holds shapes, and no grid of heights. Download the elevation model instead, or interpolate its contours or points to a GeoTIFF in QGIS.';
const TO_PNG = 'Save the heightmap as a PNG.';
const VOXELS = 'Convert it to .vox with vengi: vengi-voxconvert --input FILE --output model.vox';
const MESH =
  'Turn it into a .vox model with a voxeliser, such as: vengi-voxconvert --input FILE --output model.vox';
const UNPACK = 'Unpack it, and use the files inside. Spillway itself unpacks zip, gzip and tar.';

/**
 * `start` is matched against the first bytes, as Latin-1. Formats with no signature, or with a common one, are known by
 * their extensions alone.
 */
type ForeignFormat = [title: string, advice: string, extensions: string, start?: RegExp];

/* eslint-disable no-control-regex -- Signatures are bytes. */
const FOREIGN_FORMATS: ForeignFormat[] = [
  ['a JPEG, which blurs heights', TO_PNG, '', /^\xff\xd8\xff/],
  [
    'a WebP image',
    'Convert it to a PNG, which keeps its colours exactly: dwebp FILE -o tile.png',
    '',
    /^RIFF.{4}WEBP/s,
  ],
  ['a GIF image', TO_PNG, '', /^GIF8[79]a/],
  ['a BMP image', TO_PNG, '', /^BM.{4}\0{4}/s],
  ['a Photoshop image', TO_PNG, '', /^8BPS/],
  ['an AVIF or HEIF image', TO_PNG, '', /^.{4}ftyp(avif|hei[cx]|mif1)/s],
  ['a Netpbm image', TRANSLATE, 'pgm ppm pnm'],
  ['a TGA or DDS image', TO_PNG, 'tga dds'],
  [
    'an OpenEXR image',
    'Save it as a TIFF of floats, such as with: oiiotool FILE -d float -o ground.tif',
    '',
    /^v\/1\x01/,
  ],
  ['a PDF document', 'It holds no grid of heights. Download the elevation model instead.', '', /^%PDF/],
  [
    'a web page',
    'The download may have needed a login. Download the file again, in a browser.',
    '',
    /^\s*<(!doctype html|html)/i,
  ],
  ['a Git LFS pointer', 'Fetch the file itself with: git lfs pull', '', /^version https:\/\/git-lfs/],

  ['a LAS or LAZ point cloud', POINTS, '', /^LASF/],
  ['an E57 point cloud', POINTS, '', /^ASTM-E57/],
  ['a NetCDF file', SUBDATASET, 'nc nc4', /^CDF[\x01\x02\x05]/],
  ['an HDF or NetCDF-4 file', SUBDATASET, 'hdf h5 bag', /^(\x89HDF|\x0e\x03\x13\x01)/],
  ['a GRIB file', TRANSLATE, '', /^GRIB/],
  ['an ERDAS Imagine .img raster', TRANSLATE, '', /^EHFA_HEADER_TAG/],
  ['a planetary PDS or ISIS raster', TRANSLATE, 'lbl cub', /^(PDS_VERSION_ID|Object = IsisCube)/],
  ['a DTED elevation tile', TRANSLATE, 'dt0 dt1 dt2', /^UHL1/],
  ['a JPEG 2000 image', TRANSLATE, '', /^(\0\0\0\x0cjP {2}|\xff\x4f\xff\x51)/],
  ['a Surfer grid', TRANSLATE, '', /^DS(AA|BB|RB)/],
  ['a GRASS ASCII grid', TRANSLATE, '', /^north:\s/],
  ['a ZMap grid', TRANSLATE, '', /^@.*, *GRID *,/m],
  ['a Terragen terrain', TRANSLATE, '', /^TERRAGEN/],
  ['a Binary Terrain (.bt) file', TRANSLATE, '', /^binterr/],
  ['a GDAL virtual raster', TRANSLATE, '', /^\s*<VRTDataset/],
  ['an ESRI BIL or ENVI raster', `Keep its .hdr file beside it. ${TRANSLATE}`, 'bil bip bsq'],
  ['an ESRI float grid', `Keep its .hdr file beside it. ${TRANSLATE}`, 'flt'],
  ['part of an ArcInfo binary grid', `Keep its folder whole. ${TRANSLATE}`, 'adf'],
  ['a USGS DEM', TRANSLATE, 'dem'],
  ['a SAGA, IDRISI, ECW or MrSID raster', TRANSLATE, 'sdat sgrd rst ecw sid'],
  ['a GeoPackage', SUBDATASET, 'gpkg', /^SQLite format 3\0.{52}GP/s],
  [
    'an MBTiles or PMTiles set of tiles',
    'Take out the tiles that you need, as PNGs named Z-X-Y.png.',
    'mbtiles',
    /^PMTiles/,
  ],
  ['a quantized-mesh tile', 'It is a mesh. Download the elevation model as a GeoTIFF instead.', 'terrain'],
  ['a shapefile', VECTORS, 'shp shx dbf', /^\0\0\x27\x0a/],
  ['a KML file', VECTORS, 'kml kmz', /<kml[\s>]/],
  ['a GeoJSON file', VECTORS, 'geojson', /^\s*\{.*"FeatureCollection"/s],
  ['a GPX track', VECTORS, 'gpx'],
  ['a GML file', VECTORS, 'gml'],
  ['a CAD drawing', VECTORS, 'dxf dwg'],
  ['a spreadsheet', 'Save it as CSV, with columns for x, y and height.', 'xlsx xls ods'],

  ['a Minecraft schematic', VOXELS, 'schem schematic nbt mcstructure', /^\x0a\0(\x09|\0\x0a\0\x09)Schematic/],
  ['a Litematica schematic', VOXELS, 'litematic'],
  ['part of a Minecraft world', VOXELS, 'mca mcr mcworld'],
  ['a Qubicle model', VOXELS, 'qb qbt qbcl qef', /^(QB 2|QBCL|Qubicle Exchange)/],
  ['a Goxel model', VOXELS, '', /^GOX /],
  ['a VXL model or map', VOXELS, 'vxl', /^Voxel Animation/],
  ['a binvox model', VOXELS, '', /^#binvox/],
  ['a KV6 or KVX model', VOXELS, 'kvx', /^Kvxl/],
  ['a VoxEdit model', VOXELS, 'vxm vxr'],
  ['a vengi model', VOXELS, '', /^VENG/],

  [
    'a glTF mesh',
    `${MESH} (a Spillway world opens again from its .spillway or .vox export)`,
    'gltf',
    /^glTF/,
  ],
  ['an FBX mesh', MESH, 'fbx', /^(Kaydara FBX|; FBX)/],
  ['a PLY mesh or point cloud', MESH, '', /^ply\s+format/],
  ['an STL mesh', MESH, 'stl', /^solid\b.*\bfacet normal/s],
  ['an OBJ mesh', MESH, 'obj', /^(mtllib \S|v( +-?[\d.]+){3})/m],
  ['a Blender scene', `Export its mesh as glTF. ${MESH}`, 'blend', /^BLENDER/],
  ['a mesh', `Export it as glTF or OBJ. ${MESH}`, 'dae 3ds 3mf usd usda usdc usdz off skp'],

  ['a 7z archive', UNPACK, '', /^7z\xbc\xaf/],
  ['a RAR archive', UNPACK, '', /^Rar!\x1a/],
  ['a bzip2 archive', UNPACK, '', /^BZh\d1AY/],
  ['an xz archive', UNPACK, '', /^\xfd7zXZ/],
  ['a Zstandard archive', UNPACK, '', /^\x28\xb5\x2f\xfd/],
];
/* eslint-enable no-control-regex */

/** Says what a file is and how to convert it, or returns undefined if its format is not one of these. */
export function adviceFor({ name, bytes }: InputFile): string | undefined {
  const [head, extension] = [strFromU8(bytes.subarray(0, 1024), true), extensionOf(name)];
  const format =
    FOREIGN_FORMATS.find(([, , , start]) => start?.test(head)) ??
    FOREIGN_FORMATS.find(([, , extensions]) => extension && extensions.split(' ').includes(extension));
  return format && `This is ${format[0]}. ${format[1]}`;
}

import { SimdWater } from '@spillway/shared/water/simd-water';
import { expose } from 'comlink';
import { EngineApi } from './engine-api';

expose(new EngineApi((slots) => new SimdWater(slots)));

import { expose } from 'comlink';
import { MesherApi } from './mesher-api';

expose(new MesherApi());

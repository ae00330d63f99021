#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>What the player wishes. A yaw of 0 looks along -z and 90 along -x. A positive pitch looks up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Controls
    {
        /// <summary>With <see cref="MoveZ"/>, the direction in the world's axes, at most 1 long.</summary>
        public float MoveX { get; set; }

        public float MoveZ { get; set; }
        public float YawDegrees { get; set; }
        public float PitchDegrees { get; set; }
        private byte run;

        /// <summary>Four spare bits for a game mode. A step's buttons go to <see cref="Client.SetButtons"/>.</summary>
        public byte Buttons { get; set; }

        public bool Run
        {
            readonly get => run != 0;
            set => run = value ? (byte)1 : (byte)0;
        }
    }
}
